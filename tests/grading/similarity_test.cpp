#include <fmt/core.h>

#include "base/text/words.hpp"
#include "grading/similarity/pairs.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"
#include "support/right_bots.hpp"

namespace arena::test {
namespace {

std::string fixture(const std::string& name) {
  return read_file(source_folder() / "tests/fixtures" / name, mebibyte);
}

TEST_CASE("disguised copies rank above all pairs of independent right solutions") {
  const Scratch folder;
  std::vector<similarity::Work> works;
  for (const fs::path& file : write_right_bots(folder)) {
    const std::string name = file.filename();
    const bool is_variant =
        name == "cakes_unrepeatable.cpp" || name == "cakes_leaky.cpp";  // of cakes_randomised
    if (!is_variant) works.push_back({name, {{name, read_file(file, mebibyte)}}});
  }
  std::size_t copies = 0;
  for (const fs::path& file :
       std::set<fs::path>(fs::directory_iterator(source_folder() / "tests/fixtures/disguised"), {})) {
    if (file.filename() == ".clang-format") continue;
    works.push_back({file.filename(), {{file.filename(), read_file(file, mebibyte)}}});
    ++copies;
  }
  const std::vector<similarity::Pair> pairs = similarity::similar_pairs(works, {});
  REQUIRE(copies == 5);
  REQUIRE(pairs.size() >= copies);
  for (std::size_t rank = 0; rank < pairs.size(); ++rank) {
    const similarity::Pair& pair = pairs[rank];
    INFO(works[pair.first].name, " and ", works[pair.second].name, ": ", pair.similarity);
    CHECK((works[pair.first].name == works[pair.second].name) == (rank < copies));
    CHECK((pair.similarity > 0.5) == (rank < copies));
  }
}

TEST_CASE("names, comments, layout and the order of functions make no difference") {
  const std::string sum = "int sum(int n) { int s = 0; for (int i = 0; i < n; ++i) s += i * n; return s; }\n";
  const std::string top = "int top(int a, int b) { while (a < b) a = 2 * a + 1; return a - b; }\n";
  const std::string other =
      "int g(int x,int y){while(x<y){x=2*x+1;}/* } */return x-y;}\r\n// \"\r\n"
      "long f(long k)\r\n{ long t = 0;\tfor (auto j = 0; j < k; ++j) { t += j * k; } return t; }";
  const auto pairs =
      similarity::similar_pairs({{"a", {{"a.cpp", sum + top}}}, {"b", {{"b.cpp", other}}}}, {});
  REQUIRE(pairs.size() == 1);
  CHECK(pairs[0].similarity == 1);
}

TEST_CASE("dead statements hide no copy") {
  const std::string original = fixture("right/rpg_cached.py");
  std::string padded;
  for (int number = 0; const std::string_view line : text::lines(original)) {
    const std::string margin(line.substr(0, line.find_first_not_of(' ')));
    if (margin.size() >= 4 && line == Has{" = "})
      padded += fmt::format("{0}pass\n{0}unused = {1}\n", margin, ++number);
    padded.append(line) += '\n';
  }
  REQUIRE(padded.size() > original.size() + 100);
  const auto pairs = similarity::similar_pairs({{"a", {{"a.py", original}}}, {"b", {{"b.py", padded}}}}, {});
  REQUIRE(pairs.size() == 1);
  CHECK(pairs[0].similarity > 0.9);
}

TEST_CASE("what the whole class has counts for nothing, and thin evidence ranks low") {
  std::vector<similarity::Work> works;
  for (const char* own : {"cakes_grown.py", "cakes_pattern.py", "castles_habits.py", "rpg_cached.py",
                          "rpg_blows.cpp", "cakes_memo.cpp"})
    works.push_back({own,
                     {{own, fixture(std::string("right/") + own)},
                      {"toolkit.cpp", fixture("right/castles_climber.cpp")}}});
  CHECK(similarity::similar_pairs(works, {}).empty());

  const std::vector<similarity::Work> ring(12, works[0]);
  CHECK(similarity::similar_pairs(ring, {}).at(0).similarity == 1);

  const std::string tiny = "def plan(battle):\n  soldiers = [0] * len(battle.values)\n  return soldiers\n";
  for (const auto& pair : similarity::similar_pairs({{"a", {{"a.py", tiny}}}, {"b", {{"b.py", tiny}}}}, {}))
    CHECK(pair.similarity < 0.5);
}

TEST_CASE_FIXTURE(
    Desk, "hints cover classmates, bundled bots and other folders, but not the starter or teammates") {
  write("rubric.yaml", "game: cakes\ntests: [{name: Style, check: manual, points: 10}]");
  const std::string starter = read_file(source_folder() / "sdk/starters/cakes.cpp", mebibyte);
  write("class/ada.cpp", fixture("right/cakes_table.cpp"));
  write("class/=bob.cpp", fixture("right/cakes_table.cpp"));
  write("class/cy.cpp", read_file(source_folder() / "bots/cakes/perfect.cpp", mebibyte));
  write("class/di.cpp", starter);
  write("class/ed.cpp", starter);
  write("2025/old/bot.cpp", fixture("disguised/cakes_table.cpp"));
  write("staff.cpp", fixture("right/cakes_memo.cpp"));
  write("out/adjustments.yaml", "flo: {same_as: cy}");
  REQUIRE(arena({"grade", "rubric.yaml", "class", "--out", "out", "--compare-with", "2025/", "--compare-with",
                 "staff.cpp"})
              .status == 0);
  const std::string csv = read("out/similarity.csv");
  CHECK(csv.starts_with("first,second,similarity,shared_fingerprints,first_name,second_name\n'=bob,ada,1,"));
  CHECK(csv == Has{"\ncy,builtin:perfect,1,"});
  CHECK(csv == Has{"\nada,2025/old,0."});
  for (const char* absent : {"di,", "ed,", "flo,"}) CHECK(csv != Has{std::string("\n") + absent});
  CHECK(read("out/feedback/ada.txt") != Has{"bob"});

  write("next/gus.cpp", fixture("right/cakes_table.cpp"));
  arena({"grade", "rubric.yaml", "next", "--out", "later", "--compare-with", "out"});
  CHECK(read("later/similarity.csv") == Has{"\ngus,out/ada,1,"});
  CHECK(arena({"grade", "rubric.yaml", "next", "--out", "never", "--compare-with", "nowhere"}).err ==
        Has{"nowhere"});
  CHECK_FALSE(fs::exists(path() / "never"));
}

}  // namespace
}  // namespace arena::test
