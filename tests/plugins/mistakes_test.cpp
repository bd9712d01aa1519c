// Mistakes in a game are told as the game's, and cost no student a mark.
#include "plugins/game_desk.hpp"
#include "support/golden.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(GameDesk, "test-game finds each kind of mistake, and names the game") {
  Golden golden("test-game");
  golden.mask("2> /.*Assertion.*", "2> <the standard library's assertion>");
  for (const auto& [game, flaw] : {std::pair("flawed", "throws"),
                                   {"flawed", "crashes"},
                                   {"flawed", "overflows"},
                                   {"flawed", "hangs"},
                                   {"flawed", "exits"},
                                   {"flawed", "cycles"},
                                   {"flawed", "endless"},
                                   {"flawed", "forgets"},
                                   {"flawed", "nameless"},
                                   {"flawed", "zero_byte"},
                                   {"flawed", "same_words"},
                                   {"auction", "refuses"},
                                   {"auction", "chatters"}}) {
    const Outcome tested =
        arena({"test-game", game, "--rules", std::string("flaw: ") + flaw, "--jobs", "1", "--seed", "1"});
    CHECK(golden.add(tested).status == 1);
  }
  for (const char* sound : {"flawed", "auction", "takeaway", "dilemma", "cakes"})
    CHECK(arena({"test-game", sound, "--games", "50", "--format", "json"}).json()["passed"] == true);
  CHECK(arena({"solve", "flawed", "--rules", "flaw: prints", "--format", "json"}).json()["value"] == "win");
}

TEST_CASE_FIXTURE(GameDesk, "a game that fails for one student's moves lowers no mark") {
  Golden golden("failing-game");
  write("class/ones.cpp", plugin_bot("flawed", "flawed", "return position.moves().front();"));
  write("class/twos.cpp", plugin_bot("flawed", "flawed", "return position.moves().back();"));
  const auto grade = [&](const std::string& flaw) {
    write("rubric.yaml",
          "game: flawed\nrules: {left: 300, flaw: " + flaw +
              "}\ntests: [{name: Sound, check: no_faults, opponents: class/twos.cpp, points: 5}]");
    return arena({"grade", "rubric.yaml", "class", "--out", "marks", "--format", "json"});
  };
  CHECK(grade("none").json()["students"][1]["score"] == 5);

  const std::string marks = read("marks/grades.json");
  const Outcome crashed = grade("crashes");
  CHECK(crashed.status == 2);
  CHECK(crashed.err == Has{"The game flawed crashed"});
  CHECK(crashed.err == Has{"given: (flaw=\"crashes\", left=2"});
  CHECK(read("marks/grades.json") == marks);

  const Outcome threw = grade("throws");
  const nlohmann::json students = threw.json()["students"];
  CHECK(threw.status == 3);
  CHECK(students[0]["score"] != 0);
  CHECK((students[1]["status"] == "arena_error" && students[1]["score"].is_null()));
  golden.add("the reason in the student's row", students[1]["reason"]);

  // The bot cannot read this position, and throws.
  const nlohmann::json unread = grade("nameless").json()["students"][1];
  CHECK((unread["status"] == "arena_error" && unread["score"].is_null()));

  // It is found before any bot spends its budget on it.
  const Outcome endless = grade("endless");
  CHECK((endless.status == 2 && endless.out.empty()));
  golden.add("flaw: endless", endless.err);
}

TEST_CASE_FIXTURE(GameDesk, "no mark is given while a library lacks its header") {
  Golden golden("no-header");
  write("class/ada.cpp", plugin_bot("flawed", "flawed", "return position.moves().front();"));
  write("rubric.yaml", "game: ready\ntests: [{name: Loads, check: loads, points: 5}]");
  shell("arena build flawed -o ready/game.so");
  const std::string grade = "arena grade rubric.yaml class --out marks --format json";
  const Outcome lacking = shell(grade, 3);
  golden.add("without the header", lacking.err);
  CHECK(lacking.json()["students"][0]["score"].is_null());
  shell("cp flawed/flawed.hpp ready");
  CHECK(shell(grade).json()["students"][0]["score"] == 5);
}

TEST_CASE_FIXTURE(GameDesk, "rules that a run could not read again are refused before it begins") {
  Golden golden("default-rules");
  shell(R"(sed -i 's/"left", 4, 1/"left", 4, 5/' flawed/game.cpp)");
  golden.add(shell("arena match builtin:random builtin:perfect --game flawed --out run", 2));
}

TEST_CASE_FIXTURE(Desk, "test-game plays the same games with any number of jobs") {
  const auto tested = [&](const std::string& jobs) {
    return shell("arena test-game takeaway --games 10 --rules 'cakes: 9000' --jobs " + jobs).out;
  };
  CHECK(tested("1") == tested("8"));
}

TEST_CASE_FIXTURE(Desk, "building a folder runs none of its code, though it may be a game") {
  write("handed_in/game.cpp", "#include <cstdio>\n// ARENA_GAME(\nauto* mark = std::fopen(\"" +
                                  (path() / "ran").string() + "\", \"w\");\n");
  CHECK(arena({"build", "handed_in", "-o", "built.so"}).status == 0);
  CHECK_FALSE(fs::exists(path() / "ran"));
}

TEST_CASE_FIXTURE(GameDesk, "what is not a sound game is refused with the cause") {
  shell(R"(
    cp -r flawed typo && echo 'int x = y;' >> typo/game.cpp
    cp -r flawed short && sed -i 's/ARENA_FIELDS(flaw, left, turn, note)/ARENA_FIELDS(flaw, left, turn)/' short/flawed.hpp
    cp -r flawed stuck && sed -i 's/Position after/Position next/' stuck/flawed.hpp
    cp -r flawed leaning && echo 'inline auto some() { return arena::from_to(1, 2); }' >> leaning/flawed.hpp
    cp -r flawed twice && sed -i 's/^inline int/int/' twice/flawed.hpp
    mkdir bare empty && echo 'int x;' > bare/game.cpp
    echo hello > notes.txt)");
  for (const auto& [game, cause] : {
           std::pair("typo", "The game typo did not compile."),
           {"short", "Position has a member that ARENA_FIELDS does not name"},
           {"stuck", "Position after(Move) const"},
           {"leaning", "gives students only flawed.hpp, which by itself did not compile"},
           {"twice", "multiple definition of"},
           {"bare", "The game bare has no ARENA_GAME"},
           {"empty", "empty is no game: it has no game.cpp"},
           {"notes.txt", "notes.txt is no game"},
           {"./absent", "./absent does not exist"},
           {"conect", R"(did you mean "connect"?)"},
       }) {
    const Outcome solved = arena({"solve", game});
    CHECK(solved.err == Has{cause});
    CHECK(solved.err.find("error:") == solved.err.rfind("error:"));
    CHECK(solved.status == 2);
  }
  CHECK(arena({"solve", (build_folder() / "libexec/arena/bots/cakes/random.so").string()}).err ==
        Has{"is a bot"});
}

}  // namespace arena::test
