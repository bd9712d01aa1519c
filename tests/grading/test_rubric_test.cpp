#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena::test {
namespace {

struct Review : Desk {
  Review() {
    fs::copy(source_folder() / "tests/python/bots/perfect.py", path());
    write("weak.py", python_bot("pass"));
  }

  void rubric(const std::string& tests, const std::string& top = "") const {
    write("rubric.yaml", "game: cakes\nlanguages: python\nrules: {cakes: {from: 10, to: 21}}\n" + top +
                             "tests: [" + tests + ']');
  }

  // As "KIND TEST", in order.
  std::string mistakes(std::vector<std::string> words = {}) const {
    words.insert(words.begin(), {"test-rubric", "rubric.yaml", "--format", "json"});
    const Outcome outcome = arena(words);
    std::vector<std::string> found;
    for (const nlohmann::json& mistake : nlohmann::json(outcome.json()["mistakes"]))
      found.push_back(mistake["kind"].get<std::string>() + ' ' + mistake["test"].dump());
    CHECK(outcome.status == (found.empty() ? 0 : 1));
    return text::joined(found);
  }

  const std::string sound =
      "{name: Beats, check: score_share, opponents: builtin:random, share: 90%, points: 1}";
};

}  // namespace

TEST_CASE_FIXTURE(Review, "a sound rubric has no mistake, and a solution that fails is one") {
  rubric(sound + ", {name: Style, check: manual, points: 1}");
  CHECK(mistakes() == "");
  CHECK(mistakes({"perfect.py"}) == "");
  CHECK(mistakes({"perfect.py", "weak.py"}) == R"(solution "Beats")");
  write("broken.py", "class Player(:");
  CHECK(mistakes({"broken.py"}) == "solution null");
}

TEST_CASE_FIXTURE(Review, "the bundled rubric for castles has no mistake") {
  fs::copy(source_folder() / "configs/rubrics", path());
  write("rubric.yaml", text::replaced(read("castles.yaml"), "[cpp, python]", "python"));
  CHECK(mistakes() == "");
}

TEST_CASE_FIXTURE(Review, "an opponent that faults or cannot be built is a mistake") {
  rubric(sound + ", {name: Staff, check: no_faults, opponents: staff.py, points: 1}");
  write("staff.py", python_bot("assert cakes != 7"));
  CHECK(mistakes() == R"(opponent "Staff")");
  write("staff.py", "class Player(:");
  CHECK(mistakes() == "opponent null");
}

TEST_CASE_FIXTURE(Review, "a starter that passes a test of strength, or every test, is a mistake") {
  rubric(sound + ", {name: Easy, check: score_share, opponents: builtin:random, share: 11%, points: 1}");
  CHECK(mistakes() == R"(starter "Easy")");
  rubric("{name: Legal, check: no_faults, points: 1}");
  CHECK(mistakes() == "starter null");
}

TEST_CASE_FIXTURE(Review,
                  "games that are few enough to memorise are a mistake, until random moves vary them") {
  const std::string test =
      "{name: Few, check: score_share, opponents: perfect.py, rules: {cakes: 90}, repeat: 50, share: 45%, "
      "points: 1";
  rubric(test + '}');
  CHECK(mistakes() == R"(few_games "Few")");
  rubric(test + ", random_moves: 20}");
  CHECK(mistakes() == "");
}

TEST_CASE_FIXTURE(Review, "clocks and budgets that cannot fit Gradescope's time are told by both commands") {
  Golden golden("too-long");
  rubric(
      "{name: A, check: legal, budget: 20min, points: 1}, {name: B, check: wins_as_chooser, budget: 20min, "
      "points: 1}");
  CHECK(mistakes() == "time null");
  CHECK(mistakes({"--time-limit", "none"}) == "");
  golden.add(arena({"test-rubric", "rubric.yaml", "--students", "300"}));
  golden.add(arena({"test-rubric", "rubric.yaml", "--format", "csv"}));
  CHECK(golden.add(arena({"gradescope", "rubric.yaml"})).err == Has{"40 min"});

  rubric(text::replaced(sound, "points", "budget: 1h, points"), "limits: {game: 1s}\n");
  CHECK(mistakes() == "");

  rubric(sound, "limits: {game: 5s}\n");
  CHECK(mistakes() == "");
  CHECK(mistakes({"--time-limit", "2min"}) == "time null");
}

TEST_CASE_FIXTURE(Review, "the cost of a test is its games at the full clock") {
  rubric(
      "{name: Fixed, check: score_share, opponents: builtin:random, repeat: 2, share: 90%, points: 1}, "
      "{name: Rank, check: class_rank, points: 1}",
      "limits: {game: 1s}\n");
  const nlohmann::json tests =
      arena({"test-rubric", "rubric.yaml", "--students", "11", "--format", "json"}).json()["tests"];
  CHECK(tests[0]["games"] == 48);
  CHECK(tests[0]["student_seconds"].get<double>() == doctest::Approx(48).epsilon(0.02));
  // Nine sets of 240 games are the first to reach 2,000.
  CHECK(tests[1]["games"] == 9 * 240);
  CHECK(tests[1]["class_seconds"] == 11 * 9 * 240);
}

TEST_CASE_FIXTURE(Review, "a handout's commands play under the assignment's rules, limits and random moves") {
  Golden golden("handout");
  write("rubric.yaml", R"(game: connect
languages: python
limits: {move: 1s}
random_moves: 2
tests:
  - {name: Secret, check: no_faults, rules: {columns: 9}, limits: {setup: 5s}, visibility: hidden, points: 1}
  - {name: Plays, check: no_faults, rules: {columns: 4, rows: 4}, limits: {game: 20s, increment: 1s}, points: 1}
)");
  shell("arena handout rubric.yaml");
  golden.add(shell("sed -n '/^```sh/,/^```$/p; /^| What/,/^| On Gradescope/p' handout/README.md"));
  shell(
      "cd handout; eval \"$(grep '^arena match' README.md) --out ../run\"; eval \"$(grep '^arena play' "
      "README.md)\"");
  CHECK(query("run/run.db",
              "SELECT random_moves, json_extract(rules, '$.columns'), json_extract(limits, '$.move'), "
              "json_extract(limits, '$.game') FROM run") == "2|4|1s|20s\n");
}

}  // namespace arena::test
