#include "games/castles/plan_files/plan_file.hpp"

#include <doctest/doctest.h>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "games/castles/fields.hpp"
#include "games/castles/game.hpp"
#include "support/folders.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena::castles {
namespace {

using test::Has;

// Plans as "numbers/name/author", then rejected rows as "line reason", or else the refusal.
std::string reading(std::string_view bytes, const castles::Battle& rules = test::battle_of(4)) {
  const test::Scratch scratch;
  try {
    const PlanFile file = read_plan_file(scratch.write("plans.csv", bytes), rules);
    std::vector<std::string> parts;
    parts.reserve(file.plans.size());
    for (const NamedPlan& entry : file.plans) {
      parts.push_back(text::joined(entry.plan, " ") + (entry.name.empty() ? "" : '/' + entry.name) +
                      (entry.author.empty() ? "" : '/' + entry.author));
    }
    for (const RejectedRow& row : file.rejected)
      parts.push_back("line " + std::to_string(row.line) + ' ' + row.reason);
    return text::joined(parts, "; ");
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST_CASE("an objection says what is wrong with a plan") {
  CHECK(why_illegal({}, Plan(10, 10)).empty());
  CHECK(why_illegal({}, Plan(9, 10)) == "has 9 numbers for 10 castles");
  CHECK(why_illegal(test::battle_of(2), {90, 7}) == "uses 97 of 100 soldiers");
  CHECK(why_illegal(test::battle_of(2), {103, -3}) == "sends -3 soldiers to castle 2");
  CHECK(why_illegal(test::battle_of(3), {INT32_MAX, INT32_MAX, 102}) == "uses 4,294,967,396 of 100 soldiers");
}

TEST_CASE("the same plans, written in many ways") {
  for (const std::string file : {
           "10,20,30,40\n70,0,5,25",
           "Spring war, 2024\r\r10, 20, 30, 40,,\r,,,\r70.0,0,+5,2.5E+01\r",
           "sep=;\n10,0;20,0;30,0;40,0\n70,00;0,0;5,0;25,0\n",
           "1\t2\t3\t4\n10\t20\t30\t40\n70\t0\t5\t25\n",
           "4,3,2,1,Comments\n40,30,20,10,\n25,5,0,70,\n",
           ",0,1,2,3\n0,10,20,30,40\n1,70,0,5,25\n",
           "North,East,South,West\n10,20,30,40\n70,0,5,25\n",
           "c2,c1,c4,c3\n20,10,40,30\n0,70,25,5\n",
           "Q1,Q2,Q3,Q4,Q5\n7,10,20,30,40\n8,70,0,5,25\n",
           "Castle 1,Castel 2,Castle 3,Castle 4\n10,20,30,40\n70,0,5,25\n",
           "Castle 3 (9 pts),Age,Castle 1 (5 pts),Castle 2,Castle 4\n30,19,10,20,40\n5,20,70,0,25\n",
           "C1,C2,C3,C4,Why castle 4?\n10,20,30,40,\"a\n1,2,3,94\"\n70,0,5,25,42\n",
           "ID,a,b,Total,c,d\n0,10,20,100,30,40\n0,70,0,100,5,25\n",
           "1,1700000000,10,20,30,40,100\n2,1700000009,70,0,5,25,100\n",
           "2024-05-01 10:00,10,20,30,40\n2024-05-01 10:07,70,0,5,25\n",
           "10,20,30,40,\"two\nlines\"\n70,0,5,25,\n",
       }) {
    CAPTURE(file);
    CHECK(reading(file) == "10 20 30 40; 70 0 5 25");
  }
}

TEST_CASE("a plan file may be in any usual encoding") {
  using text::Encoding;
  for (const Encoding& encoding :
       {Encoding{}, Encoding{"UTF-8", true}, Encoding{"UTF-16LE", true}, Encoding{"UTF-16BE", true}}) {
    CHECK(reading(text::encode("Zoë;10;20;30;40\r\n", encoding)) == "10 20 30 40/Zoë");
  }
}

TEST_CASE("the total tells thousands from decimals") {
  CHECK(reading("1.000;2.000\n2999.000;1.000\n1 500;1 500,0\n", test::battle_of(2, 3000)) ==
        "1000 2000; 2999 1; 1500 1500");
  CHECK(reading("\"1,000,000\",\"2,000\"\n", test::battle_of(2, 1'002'000)) == "1000000 2000");
}

TEST_CASE("names and authors of plans") {
  const auto headed = [](const std::string& headings) {
    return reading(headings + ",C1,C2,C3,C4\nA, B ,10,20,30,40\n");
  };
  CHECK(headed("name,author") == "10 20 30 40/A/B");
  CHECK(headed("Name,Plan name") == "10 20 30 40/B/A");
  CHECK(headed("What is your name?,What do you call your strategy?") == "10 20 30 40/B/A");
  CHECK(headed("Timestamp,Your name") == "10 20 30 40/B/B");
  CHECK(headed("First name,Last name") == "10 20 30 40/A B/A B");
  CHECK(headed("Email Address,Describe your strategy") == "10 20 30 40");
  CHECK(reading("2024-05-01,Ada,10,20,30,40\n") == "10 20 30 40/Ada");
  CHECK(reading("10,20,30,40,Ada\n") == "10 20 30 40/Ada");
  CHECK(reading("Ada,10,20,30,40,Bob\n") == "10 20 30 40");
}

TEST_CASE("an illegal row is rejected with its line and reason, even the first") {
  for (const auto& [row, reason] : std::vector<std::pair<std::string, std::string>>{
           {"10,20,30,37", "uses 97 of 100 soldiers"},
           {"10,-3,53,40", "sends -3 soldiers to castle 2"},
           {"9.5,20.5,30,40", "sends 9.5 soldiers to castle 1, which is not a whole number"},
           {"4294967306,20,30,40", "sends 4294967306 soldiers to castle 1"},
           {"ten,20,30,40", "has \"ten\" for castle 1, which is not a number"},
           {"x,x,x,x", "has \"x\" for castle 1, which is not a number"},
           {"30,,30,40", "has no number for castle 2"},
           {"50,50", "has 2 numbers for 4 castles"},
           {"10,20,30,40,0", "has 5 numbers for 4 castles"},
       }) {
    CHECK(reading(row + "\n1,2,3,94\n") == "1 2 3 94; line 1 " + reason);
    CHECK(reading("c1,c2,c3,c4\n1,2,3,94\n\n" + row) == "1 2 3 94; line 4 " + reason);
  }
}

TEST_CASE("stray quotes lose no plan in silence") {
  CHECK(reading("10,20,30,40,\"oops\n70,0,5,25,\n") == "10 20 30 40; 70 0 5 25");
  CHECK(reading("10,20,30,40,\"oops\n70,0,5,25,I am 6'2\"\n1,2,3,94,\n") ==
        "10 20 30 40; 1 2 3 94; line 2 lies inside the quotes that open on line 1");
}

TEST_CASE("a file for another number of castles is never cut to fit") {
  test::Golden golden("other-castles");
  GOLDEN(golden, reading("Castle 1,Castle 2,Castle 3,Castle 4,Castle 5\n10,20,30,40,0\n"));
  CHECK(reading("10,20,30,40,0\n10,20,30,20,20\n") == Has{"for 5 castles"});
  CHECK(reading("10,20,30,40,0\n") == Has{"for 5 castles"});
  CHECK(reading("1,2,3,4,5\n10,20,30,20,20\n") == Has{"for 5 castles"});
  CHECK(reading("30,30,40\n") == Has{"for 3 castles"});
  CHECK(reading("0,30,30,40\n1,20,40,40\n2,10,50,40\n") == Has{"for 3 castles"});
  CHECK(reading("Castle 1,Castle 2,Castle 3,Age\n30,30,40,19\n") == Has{"for 3 castles"});
}

TEST_CASE("a doubtful or useless plan file is refused") {
  test::Golden golden("refusals");
  GOLDEN(golden, reading("25,25,25,25,25\n"));
  GOLDEN(golden, reading("Castle 1,Castle 2,Castle 2,Castle 4\n10,20,30,40\n"));
  GOLDEN(golden, reading("10,20,30,40\nCastle 4,Castle 3,Castle 2,Castle 1\n10,20,30,40\n"));
  GOLDEN(golden, reading("\n10,20,30,41\n"));
  GOLDEN(golden, reading(""));
  GOLDEN(golden, reading("1,2,3,4\n"));
  GOLDEN(golden, reading("PK\3\4"));
  GOLDEN(golden, reading(std::string(70'000, ',')));
}

TEST_CASE("a damaged plan file gives legal plans or a refusal") {
  const std::string whole = "Name,Castle 1,Castle 2\nA,10,90\n\"B\",50,50\n7,100,0,\n";
  const std::string_view noise = "\",;\t\r\n 019.-x";
  const test::Scratch scratch;
  Random random(5);
  for (int round = 0; round < 500; ++round) {
    std::string file = whole.substr(random() % whole.size());
    for (int edit = 0; edit < 3; ++edit) file[random() % file.size()] = noise[random() % noise.size()];
    CAPTURE(file);
    const castles::Battle rules = test::battle_of(1 + round % 3);
    try {
      const PlanFile read = read_plan_file(scratch.write("plans.csv", file), rules);
      CHECK(!read.plans.empty());
      for (const NamedPlan& entry : read.plans) CHECK(castles::is_legal(rules, entry.plan));
    } catch (const InputError& error) {
      CHECK(std::string(error.what()) == Has{"plans.csv:"});
    }
  }
}

TEST_CASE("random plans are read back, with or without an id and a total") {
  Random random(4);
  for (const std::size_t castle_count : {1, 2, 10, 1000}) {
    for (const bool extras : {false, true}) {
      const castles::Battle rules = test::battle_of(castle_count, 5000);
      std::string file;
      std::vector<std::string> expected;
      for (const Plan& plan : test::random_plans(rules, 2500 / castle_count + 3, random)) {
        expected.push_back(text::joined(plan, " "));
        file += extras ? std::to_string(expected.size()) + ',' : "";
        file += text::joined(plan, ",") + (extras && castle_count > 1 ? ",5000\n" : "\n");
      }
      CHECK(reading(file, rules) == text::joined(expected, "; "));
    }
  }
}

}  // namespace
}  // namespace arena::castles
