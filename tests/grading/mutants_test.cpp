#include <map>
#include <nlohmann/json.hpp>

#include "support/flawed_bots.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Desk;
using test::Has;

namespace {

// Grades each flaw under the bundled rubric. A pattern has a letter for each test: p passed, F failed.
std::map<std::string, json> expect_patterns(const Desk& desk, const std::string& game,
                                            const std::map<std::string, std::string>& patterns) {
  for (const auto& [flaw, pattern] : patterns)
    desk.write("class/" + flaw + ".cpp", test::flawed_bot(game, flaw));
  const std::string rubric = (test::source_folder() / "configs/rubrics" / (game + ".yaml")).string();
  const json results = desk.arena({"grade", rubric, "class", "--out", "grades", "--format", "json"}).json();
  REQUIRE(results["students"].size() == patterns.size());
  std::map<std::string, json> students;
  for (const json& student : results["students"]) {
    std::string pattern;
    for (const json& test : student["tests"]) pattern += test["score"] == test["max_score"] ? 'p' : 'F';
    CHECK_MESSAGE(pattern == patterns.at(student["id"]), student.dump(1));
    students[student["id"]] = student;
  }
  return students;
}

std::string output_of(const json& student, std::size_t test) { return student["tests"][test]["output"]; }

}  // namespace

TEST_CASE_FIXTURE(Desk,
                  "cakes: any right strategy gets full marks, and one flaw loses the points that it should") {
  test::Golden golden("cakes");
  const auto students = expect_patterns(*this, "cakes",
                                        {{"randomised", "pppppp"},
                                         {"unrepeatable", "pppppp"},
                                         {"leaky", "pppppp"},
                                         {"one_position", "ppFFFp"},
                                         {"one_large_position", "ppFFpp"},
                                         {"one_sequence", "ppFFFp"},
                                         {"one_choice", "ppFFpp"},
                                         {"illegal_when_lost", "pFpppp"},
                                         {"needs_firstmove", "pFppFp"},
                                         {"wastes_a_handed_win", "pppFFp"},
                                         {"stale_global", "ppFFFp"}});
  golden.add("randomised", output_of(students.at("randomised"), 2));
  CHECK(output_of(students.at("randomised"), 2) != Has{"sample"});
  CHECK(output_of(students.at("unrepeatable"), 2) == Has{"sample"});
  CHECK(students.at("one_choice")["tests"][2]["score"] == 34.65);
  golden.add("one_choice", output_of(students.at("one_choice"), 2));
  golden.add("one_position", output_of(students.at("one_position"), 2));
  CHECK(output_of(students.at("stale_global"), 2) == Has{"global or static variables"});

  for (const char* flaw : {"one_sequence", "stale_global"}) {
    const std::string output = output_of(students.at(flaw), 2);
    CHECK(shell("cd class; " + test::printed_command(output)).out == Has{"Mistake:"});
  }
}

TEST_CASE_FIXTURE(Desk, "rpg: each misreading of the rules loses points") {
  expect_patterns(*this, "rpg",
                  {{"none", "pppppp"},
                   {"boss_strikes_first", "ppFFFp"},
                   {"no_minimum_damage", "ppFFFp"},
                   {"boss_has_100", "ppFFFp"},
                   {"player_has_100", "ppFFFp"},
                   {"always_armor", "ppFFFp"},
                   {"one_ring", "ppFFFp"},
                   {"same_ring_twice", "pFFFFp"},
                   {"memorised_shop", "pFFFFp"},
                   {"ignores_goal", "ppFpFp"}});
}

TEST_CASE_FIXTURE(Desk, "castles: each flaw loses points") {
  expect_patterns(*this, "castles",
                  {{"none", "ppppppppppp"},
                   {"ten_castles", "pFpFppppppp"},
                   {"drops_the_remainder", "pFpFppppppp"},
                   {"one_on_each", "pFppppppppp"},
                   {"short_memory", "ppFpppppppp"},
                   {"weak", "ppppFFFFFFF"},
                   {"never_mixes", "pppppFppppp"},
                   {"one_trick", "ppppppFppFF"}});
}
