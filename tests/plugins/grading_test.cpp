// The bundled games' rubrics tell right bots from those with one flaw.
#include "plugins/game_desk.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

// A right bot for any game of turns. `flaw` runs first, and may return another move.
std::string searching_bot(const std::string& game, const std::string& flaw) {
  return plugin_bot(game, "arena::" + game, "const auto moves = position.moves();\n" + flaw + R"(
    std::vector<Move> best;
    for (const Move move : moves) if (-value(position.after(move)) == value(position)) best.push_back(move);
    return best[arena::rng()() % best.size()];)",
                    R"(
  int calls = 0;
  static int value(const Position& position) {
    static std::map<std::string, int> known;
    const arena::Message fields = arena::encode(position);
    std::string key(reinterpret_cast<const char*>(fields.numbers.data()), fields.numbers.size() * sizeof(int));
    for (const std::string& text : fields.texts) key += text;
    const auto [entry, is_new] = known.try_emplace(key, -1);
    if (!is_new) return entry->second;
    if (position.moves().empty()) entry->second = static_cast<int>(position.outcome());
    for (const Move move : position.moves()) entry->second = std::max(entry->second, -value(position.after(move)));
    return entry->second;
  }
  static Move worst(const Position& position) {
    Move found = position.moves()[0];
    for (const Move move : position.moves()) if (value(position.after(move)) > value(position.after(found))) found = move;
    return found;
  })");
}

// By name: each student's row.
nlohmann::json grade_mutants(const Desk& desk, const std::string& game,
                             const std::map<std::string, std::string>& flaws) {
  for (const auto& [name, flaw] : flaws) desk.write("class/" + name + ".cpp", searching_bot(game, flaw));
  const std::string rubric = build_folder() / "share/arena/rubrics" / (game + ".yaml");
  const nlohmann::json graded =
      desk.arena({"grade", rubric, "class", "--out", "marks", "--format", "json"}).json();
  nlohmann::json rows;
  for (const nlohmann::json& student : graded["students"]) {
    CAPTURE(student.dump(1));
    CHECK(!student.contains("reason"));
    CHECK((student["score"] == 100) == (student["id"] == "right"));
    rows[student["id"].get<std::string>()] = student;
  }
  CHECK(rows.size() == flaws.size());
  return rows;
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "takeaway: each flaw loses marks, and is shown at its smallest") {
  Golden golden("takeaway");
  const nlohmann::json rows =
      grade_mutants(*this, "takeaway",
                    {
                        {"right", ""},
                        {"one_position",
                         "if (position.cakes == 23 && position.last == 2 && position.takes.size() == 3) "
                         "return worst(position);"},
                        {"gives_up", "if (value(position) < 0 && position.cakes == 30) return 4;"},
                        {"tires", "if (++calls == 9) return worst(position);"},
                        {"memorised",
                         "Position usual{position.cakes, position.last, false, LastMove::loses, {1, 2, 3}};"
                         "for (const Move move : moves) if (value(usual.after(move)) < 0) return move;"},
                        {"always_misere",
                         "Position same = position; same.last_move = LastMove::loses;"
                         "for (const Move move : moves) if (value(same.after(move)) < 0) return move;"},
                    });
  CHECK(rows["memorised"]["tests"][2]["passed"] == true);
  CHECK(rows["memorised"]["tests"][4]["passed"] == false);
  golden.add("right", read("marks/feedback/right.txt"));
  golden.add("gives_up", read("marks/feedback/gives_up.txt"));

  const std::string feedback = rows["one_position"]["tests"][2]["output"];
  golden.add("one_position", feedback);
  CHECK(shell("cd class; " + printed_command(feedback)).out == Has{"Mistake: That gave away"});
}

TEST_CASE_FIXTURE(Desk, "connect: each flaw loses marks, and the full board is sampled") {
  grade_mutants(
      *this, "connect",
      {
          {"right", ""},
          {"one_opening", R"(if (position.cells == "..X......") return worst(position);)"},
          {"one_win",
           R"(if (position.gravity && position.columns == 4 && ++calls == 3) return worst(position);)"},
          {"last_cell", "if (moves.size() == 1) return Move{1, 1};"},
          {"no_diagonals",
           R"(for (const Move move : moves) if (position.after(move).lost && move.column == 3 && move.row == 3)
                            if (moves.size() > 1) return worst(position);)"},
      });
  CHECK(read("marks/feedback/one_opening.txt") == Has{". . X\n"});

  const std::string rubric = source_folder() / "sdk/examples/connect/connect_four.yaml";
  const std::string checked = unwrapped(arena({"check", "builtin:searcher", "--rubric", rubric}).out);
  for (const char* part :
       {"These games are a sample", "too many positions to try each", "PASS Beats random moves"})
    CHECK(checked == Has{part});
  CHECK(arena({"check", "builtin:random", "--rubric", rubric}).out == Has{"FAIL  Wins won endgames"});
  write("big.yaml", "game: connect\nbots: [builtin:random, builtin:perfect]");
  CHECK(arena({"run", "big.yaml"}).err == Has{"big.yaml:2:24: builtin:perfect cannot play connect"});
}

TEST_CASE_FIXTURE(Desk, "each bundled plugin has a weak but legal starter, and a bot with full marks") {
  for (const auto& [game, best] : {std::pair("takeaway", "builtin:perfect"),
                                   {"connect", "builtin:perfect"},
                                   {"dilemma", "builtin:tit_for_tat"}}) {
    CHECK(arena({"check", best, "--game", game}).out == Has{"Score: 100/100"});
    shell(fmt::format("arena new {0} my_{0} && rm {0}.hpp", game));
    const Outcome starter = arena({"check", fmt::format("my_{}.cpp", game)});
    CHECK(starter.status == 1);
    CHECK(starter.out == Has{"PASS  Never "});
  }
  CHECK(arena({"check", "my_dilemma.cpp"}).out == Has{"The opponent had always cooperated"});
}

TEST_CASE_FIXTURE(Desk, "a bot that faults before it can be handed a win has converted none") {
  Golden golden("never-handed-a-win");
  write("rubric.yaml", R"(
game: connect
rules: {columns: 3, rows: 3, in_a_row: 3, gravity: false}
tests: [{name: Wins, check: converts_wins, points: 5}])");
  write("never.cpp", plugin_bot("connect", "arena::connect", "throw position.columns;"));
  const std::string checked = arena({"check", "never.cpp", "--rubric", "rubric.yaml"}).out;
  CHECK(golden.add("a bot that always throws", checked) == Has{"FAIL  Wins: 0/5"});

  // This fault hides no win, and is for `legal` to mark.
  write("late.cpp", searching_bot("connect", "if (moves.size() == 1 && value(position) == 0) throw 0;"));
  CHECK(arena({"check", "late.cpp", "--rubric", "rubric.yaml"}).out == Has{"PASS  Wins: 5/5"});
}

TEST_CASE_FIXTURE(Desk, "a test of very many openings keeps to its allowance of moves") {
  write("rubric.yaml", R"(
game: takeaway
rules: {cakes: {from: 20000, to: 30000}, takes: 1, copying: true}
tests: [{name: Legal, check: legal, points: 5}])");
  const std::string checked = arena({"check", "builtin:random", "--rubric", "rubric.yaml"}).out;
  CHECK(checked == Has{"PASS  Legal"});
  CHECK(checked == Has{"9,951 openings."});
}

TEST_CASE_FIXTURE(Desk, "dilemma: answering a defection by noise is still nice") {
  write("rubric.yaml", "game: dilemma\nrules: {noise: 10}\ntests: [{name: Nice, check: nice, points: 1}]");
  CHECK(arena({"check", "builtin:tit_for_tat", "--rubric", "rubric.yaml"}).status == 0);
  CHECK(arena({"check", "builtin:random", "--rubric", "rubric.yaml"}).status == 1);
}

TEST_CASE_FIXTURE(Desk, "misuse of a plugin's Player gives one short error") {
  write("bot.cpp", "#include \"takeaway.hpp\"\nstruct B : arena::takeaway::Player {};\nARENA_BOT(B)\n");
  const Outcome built = arena({"build", "bot.cpp", "-o", "bot.so", "--game", "takeaway"});
  CHECK(built.err == Has{"Move move(const Position& position) override"});
  CHECK(built.err.find("error:") == built.err.rfind("error:"));
}

}  // namespace arena::test
