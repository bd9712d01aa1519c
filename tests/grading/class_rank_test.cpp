#include <map>
#include <nlohmann/json.hpp>

#include "grading/course.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"
#include "support/simulated_ranks.hpp"

namespace arena::test {
namespace {

struct RankedClass : Desk {
  void enrol_bundled(const std::string& id, const std::string& bot) const {
    write("class/" + id + ".cpp", read_file(source_folder() / "bots/cakes" / (bot + ".cpp"), mebibyte));
  }

  Outcome grade(const std::string& keys) const {
    write("rubric.yaml",
          "{game: cakes, tests: [{name: Rank, check: class_rank, points: 100, " + keys + "}]}");
    Outcome outcome = arena({"grade", "rubric.yaml", "class", "--out=out", "--format=json"});
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return outcome;
  }

  static std::string scores(const Outcome& outcome) {
    const nlohmann::json results = outcome.json();
    std::string all;
    for (const nlohmann::json& row : results.at("students"))
      all += row.at("id").get<std::string>() + '=' + row.at("score").dump() + ' ';
    return all;
  }
};

}  // namespace

TEST_CASE_FIXTURE(RankedClass,
                  "a bot over class_rank's budget scores 0, and the others are ranked without it") {
  Golden golden("over-budget");
  enrol_bundled("ada", "perfect");
  enrol_bundled("bob", "modest");
  write("class/slow.cpp", "#include <unistd.h>\n" + cakes_bot("usleep(20000);"));
  write("class/slow_to_load.cpp", "#include <unistd.h>\nint loaded = usleep(300000);\n" + cakes_bot(""));
  for (int grading = 0; grading < 2; ++grading) {
    const Outcome outcome = grade("budget: 500ms");
    CHECK(scores(outcome) == "ada=100 bob=0 slow=0 slow_to_load=0 ");
    golden.add("bob", read("out/feedback/bob.txt"));
    golden.add("slow", read("out/feedback/slow.txt"));
    golden.add("slow_to_load", read("out/feedback/slow_to_load.txt"));
  }
}

TEST_CASE_FIXTURE(RankedClass, "the budget spares no bot because its opponents used up theirs first") {
  for (const std::string id : {"a", "b", "c"})
    write("class/" + id + ".cpp", "#include <unistd.h>\n" + cakes_bot("usleep(20000);"));
  CHECK(scores(grade("budget: 300ms")) == "a=0 b=0 c=0 ");
}

TEST_CASE_FIXTURE(RankedClass, "the budget counts the loading in pairings that an earlier grading played") {
  enrol_bundled("ada", "perfect");
  write("class/slow.cpp", "#include <unistd.h>\nint loaded = usleep(900000);\n" + cakes_bot(""));
  grade("budget: 1500ms");
  CHECK(read("out/feedback/slow.txt") == Has{"Rank 2 of 2"});
  enrol_bundled("bob", "modest");
  grade("budget: 1500ms");
  CHECK(read("out/feedback/slow.txt") == Has{"used up this test's budget"});
}

TEST_CASE_FIXTURE(RankedClass, "a tie at the bottom earns nothing, and a tie at the top earns all") {
  for (const char* id : {"ada", "bob"}) enrol_bundled(id, "perfect");
  CHECK(scores(grade("top: 1")) == "ada=100 bob=100 ");
  for (const char* id : {"di", "eli", "fay"}) enrol_bundled(id, "modest");
  CHECK(scores(grade("top: 1")) == "ada=100 bob=100 di=0 eli=0 fay=0 ");
  CHECK(scores(grade("top: 3")) == "ada=100 bob=100 di=0 eli=0 fay=0 ");
  CHECK(read("out/feedback/di.txt") == Has{"Rank 3 of 5"});
  write("class/gus.cpp", cakes_bot("return 0;"));
  // Each of the three beats one of the three with whom it is not tied.
  CHECK(scores(grade("top: 1")) == "ada=100 bob=100 di=33.33 eli=33.33 fay=33.33 gus=0 ");
}

TEST_CASE_FIXTURE(Desk,
                  "a bot that finishes no game gets nothing for its rank, whoever else is in the class") {
  Golden golden("no-game");
  write("rubric.yaml",
        "{game: cakes, languages: python, tests: [{name: Rank, check: class_rank, points: 100}]}");
  for (const std::string id : {"ada", "bob"}) {
    write("class/" + id + ".py",
          "class Player:\n    def firstmove(self, c): return False\n    def move(self, c, l): pass\n#" + id);
    const Outcome outcome = arena({"grade", "rubric.yaml", "class", "--out=out", "--format=json"});
    CHECK(RankedClass::scores(outcome) == (id == "ada" ? "ada=0 " : "ada=0 bob=0 "));
  }
  golden.add("bob", read("out/feedback/bob.txt"));
}

TEST_CASE_FIXTURE(RankedClass, "equal work gets one mark for its rank, whatever chance its opponents use") {
  enrol_bundled("ada", "perfect");
  enrol_bundled("max", "random");
  for (const std::string id : {"bob", "cy", "nia", "zed"})
    write("class/" + id + ".cpp", cakes_bot("", "// by " + id));
  for (const char* id : {"di", "oz"}) enrol_bundled(id, "random");
  const nlohmann::json rows = grade("top: 1").json().at("students");
  std::map<std::string, double> marks;
  for (const nlohmann::json& row : rows) marks[row.at("id")] = row.at("score");
  for (const char* id : {"cy", "nia", "zed"}) CHECK(marks.at(id) == marks.at("bob"));
  for (const char* id : {"di", "oz"}) CHECK(marks.at(id) == marks.at("max"));
  CHECK(marks.at("ada") == 100);
}

TEST_CASE_FIXTURE(RankedClass, "a damaged tournament of the class is set aside and played again") {
  enrol_bundled("ada", "perfect");
  enrol_bundled("bob", "modest");
  const std::string before = scores(grade("top: 1"));
  fs::path database;
  for (const auto& entry : fs::directory_iterator(*this / "out")) {
    if (entry.path().filename().string().starts_with("tournament-")) database = entry.path() / "run.db";
  }
  for (const std::size_t size : {0U, 10'000U}) {
    fs::resize_file(database, size);
    const Outcome outcome = grade("top: 1");
    CHECK(scores(outcome) == before);
    CHECK(outcome.err == Has{"the tournament is played again"});
  }
}

TEST_CASE_FIXTURE(RankedClass, "a rank that is mostly luck gets a warning, and one that is earned does not") {
  enrol_bundled("ada", "perfect");
  enrol_bundled("bob", "modest");
  enrol_bundled("cy", "modest");
  CHECK(grade("top: 1").err != Has{"luck"});
  for (int draws = 0; const std::string id : {"ada", "bob", "cy", "di", "eli", "fay"}) {
    write("class/" + id + ".cpp",
          "#include <cstdlib>\n" + cakes_bot("for (int i = 0; i < " + std::to_string(draws++) +
                                             "; ++i) rand();\n"
                                             "const auto moves = arena::cakes::legal_moves(cakes, last); "
                                             "return moves[rand() % moves.size()];"));
  }
  const std::string warning = grade("repeat: 2").err;
  CHECK(warning == Has{R"(the marks for "Rank" are partly luck)"});
  CHECK(warning == Has{"Without `repeat`"});
  CHECK(shell("ls out/tournament-*").out != Has{"set-2"});
  // Six equal bots get 0, 20, … 100 in any order, and two such marks are 38.9 apart on average.
  const double points = std::stod(warning.substr(warning.find("by about ") + 9));
  CHECK(points > 20);
  CHECK(points < 45);
}

namespace {

// Python bots that make the best move, but for so many random ones in 100.
struct ErringClass : Course {
  void play_by(const std::string& rules) const {
    write("rubric.yaml", "{game: cakes, languages: python, limits: {move: 10s}, rules: " + rules +
                             ", tests: [{name: Rank, check: class_rank, points: 100}]}");
  }
  void enrol(const std::string& id, int errors) const {
    write("class/" + id + ".py", erring_bot(errors) + "# " + id);
  }
  int sets() const { return std::stoi(shell("find out -name run.db | wc -l").out); }
};

}  // namespace

TEST_CASE_FIXTURE(ErringClass,
                  "a class plays on until its ranks are steady, and flags only what the cap leaves to luck") {
  Golden golden("plays-on");
  golden.mask("^About .* games to play.*", "<cost>");
  play_by(many_short_games());
  enrol("ada", 10);
  enrol("bob", 50);
  enrol("cy", 100);
  CHECK(grade() != Has{"luck"});
  CHECK(marks() == "ada=100 bob=50 cy=0");
  CHECK(sets() == 2);
  golden.add("bob", read("out/feedback/bob.txt"));

  enrol("di", 100);
  golden.add("regrade", grade({"--jobs", "1"}));
  CHECK(sets() == 4);  // of 504 games, for 2,000
  for (const char* id : {"ada", "bob"}) CHECK(!row(id).contains("attention"));
  for (const char* id : {"cy", "di"})
    CHECK(row(id).at("attention").dump() == Has{"luck still moves its mark"});
}

TEST_CASE_FIXTURE(ErringClass, "games of a class that can only repeat are played once") {
  play_by("{cakes: [6, 7, 8, 9]}");
  write("class/ada.py", python_bot("pass"));
  write("class/bob.py",
        python_bot("return 2 if last == 1 and cakes > 1 else 3 if cakes > 2 and last != 3 else 1"));
  grade();
  CHECK(sets() == 1);
  CHECK(read("out/feedback/bob.txt") == Has{"That is 8 different games in all"});

  // Their pairing is in the next set too, with the very times of the first.
  enrol("cy", 10);
  grade();
  const auto times = [&](const std::string& set, int pairing) {
    return query(
        "out/tournament-*/" + set + "run.db",
        "SELECT first_total_ns, second_total_ns FROM pairings WHERE id = " + std::to_string(pairing));
  };
  CHECK(times("set-2/", 0) == times("", 0));
  CHECK(times("set-2/", 1) != times("", 1));
  shell("arena grade rubric.yaml class --out afresh --jobs 3; cmp afresh/grades.json out/grades.json");
}

TEST_CASE("playing on leaves under 5% of luck in the ranks that are not flagged") {
  Random chance(1);
  const RankLuck luck = simulate_rank_luck({.students = 12, .spread = 600, .games = 10}, 4, chance);
  CHECK(luck.of_one_set > 0.05);
  CHECK(luck.unflagged < 0.05);
  CHECK(luck.flagged_share < 0.5);
}

}  // namespace arena::test
