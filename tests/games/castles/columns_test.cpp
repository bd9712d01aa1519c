#include "base/config/yaml.hpp"
#include "base/text/words.hpp"
#include "games/castles/fields.hpp"
#include "games/castles/plan_files/plan_file.hpp"
#include "support/folders.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena::castles {
namespace {

using test::Has;

// The first plan as "numbers/name/author", and how many rows were rejected; or else the refusal.
std::string first_plan(std::string_view bytes, const std::string& columns, std::size_t castle_count = 3) {
  const test::Scratch scratch;
  std::optional<config::Value> named;
  if (!columns.empty()) named = config::parse_yaml(columns, {"--columns", {}});
  try {
    const PlanFile file =
        read_plan_file(scratch.write("plans.csv", bytes), test::battle_of(castle_count), named);
    const NamedPlan& first = file.plans.at(0);
    return text::joined(first.plan, " ") + '/' + first.name + '/' + first.author +
           std::string(file.rejected.size(), '!');
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST_CASE("columns may be named by heading, by number or as a range") {
  test::Golden golden("illegal-row");
  const std::string file = "Herbst 2026\nWer,Titel,Nord,Ost,Süd,West\nAda,Keil,20,30,50,20\n";
  GOLDEN(golden, first_plan(file, ""));
  for (const char* columns : {"[Ost, ' süd', WEST]", "[4, 5, 6]", "{from: 4, to: 6}", "{from: Ost, to: West}",
                              "{castles: {from: Ost, to: 6}}"}) {
    CHECK(first_plan(file, columns) == "30 50 20//");
  }
  CHECK(first_plan(file, "{from: 5, to: 3}") == "50 30 20//");
  CHECK(first_plan(file, "{castles: [3, 4, 5], name: Titel, author: 1}") == "20 30 50/Keil/Ada");
  CHECK(first_plan(file, "{castles: [3, 4, 5], author: Wer}") == "20 30 50/Ada/Ada");
  CHECK(first_plan("Wer,a,b,c\nAda,20,30,50\n", "{name: Wer}") == "20 30 50/Ada/");
  CHECK(first_plan("Name,a,b,c,d\nAda,20,30,50,20\nBo,1,1,1,1\n", "[b, c, d]") == "30 50 20/Ada/!");
  CHECK(first_plan("20,30,50,20\n", "[1, 2, 3]") == "20 30 50//");
}

TEST_CASE("columns that do not fit the file or the game are refused") {
  test::Golden golden("misfits");
  const std::string file = "North,East,South,X,X\n20,30,50,1,2\n";
  GOLDEN(golden, first_plan(file, "[North, East, Suoth]"));
  GOLDEN(golden, first_plan(file, "[North, East, X]"));
  GOLDEN(golden, first_plan(file, "[0, 1, 2]"));
  GOLDEN(golden, first_plan(file, "{from: 4, to: 6}"));
  GOLDEN(golden, first_plan(file, "[North, 1, 2]"));
  GOLDEN(golden, first_plan(file, "{from: 1, to: 4}"));
  GOLDEN(golden, first_plan(file, "{castle: [1, 2, 3]}"));
  GOLDEN(golden, first_plan(file, "[2, 3, 4]"));
}

TEST_CASE("a plan file that does not fit is refused with what was seen, and a guess is called one") {
  for (const auto& [file, seen] : std::vector<std::pair<std::string, std::string>>{
           {"[20, 20, 20, 20, 20]\n[0, 30, 30, 40, 0]\n", R"("[0" in column 1 is not a number)"},
           {"Ada: 20,20,20,20,20\n", R"("Ada: 20" in column 1 is not a number)"},
           {"1,2,3,4\n40,60,400,500\n50,50,100,800\n250,250,250,250\n",
            "found no plans for 5 castles and 100 soldiers: line 3 has 4 numbers in columns 1 to 4, with the "
            "sum 1000"},
           {"7,30,30,40\n8,20,40,40\n",
            "the plans seem to be for 3 castles, but the game has 5: columns 2 to 4 add up"},
           {"Castle 1,Castle 2,Castle 3,Castle 4,Keep\n20,20,20,20,20\n",
            "the header has numbered headings for 4"},
           {"200,200,200,200,200\n", "read from columns 1 to 5; if that is wrong"},
       }) {
    const std::string refusal = first_plan(file, "", 5);
    CHECK(refusal == Has{seen});
    CHECK(refusal == Has{"--columns"});
    CHECK(refusal != Has{"the plans are for"});
  }
}

}  // namespace
}  // namespace arena::castles
