#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Desk;
using test::Has;
using test::Outcome;
using test::printed_command;

TEST_CASE_FIXTURE(Desk, "a starter is legal but weak, and never overwrites a file") {
  for (const std::string game : {"cakes", "castles", "rpg"}) {
    CHECK(arena({"new", game, game}).out == Has{"arena check " + game + ".cpp"});
    const Outcome checked = arena({"check", game + ".cpp", "--format", "json"});
    CHECK(checked.status == 1);
    CHECK(checked.err.empty());
    CHECK(checked.json()["students"][0]["tests"][1]["passed"] == true);
  }
  shell("g++ @compile_flags.txt -fsyntax-only cakes.cpp");
  write("mine.cpp", "precious");
  CHECK(arena({"new", "cakes", "mine"}).status == 2);
  CHECK(read("mine.cpp") == "precious");
}

TEST_CASE_FIXTURE(Desk, "a stored game shows the bot's output move by move, and marks its mistakes") {
  test::Golden golden("stored-game");
  write("talker.cpp", test::cakes_bot(R"(std::printf("I see %d\x1b[2J\n", cakes);)"));
  run("game: cakes\nrules: {cakes: 5}\nbots: [talker.cpp, builtin:perfect]", {"--out", "run", "--seed", "1"});
  golden.add(arena({"replay", "run", "2"}));
  CHECK(golden.add(arena({"replay", "run", "3"})).status == 2);
  golden.add(arena({"replay", "nowhere", "1"}));
}

TEST_CASE_FIXTURE(Desk, "a fault's command reproduces it, with the same chance") {
  write("my bot.cpp", test::cakes_bot("if (rand() % 7 == 0) throw std::to_string(arena::rng()());"));
  const std::string table = arena({"match", "my bot.cpp", "builtin:random", "--seed", "3"}).out;
  const std::size_t thrown = table.find("threw an exception");
  CHECK(shell(printed_command(table)).out == Has{table.substr(thrown, table.find('\n', thrown) - thrown)});
  const Outcome debugged = shell(printed_command(table) + " --debug");
  CHECK(debugged.out == Has{table.substr(thrown, table.find('\n', thrown) - thrown)});
  CHECK(debugged.err == Has{"unconfined"});

  write("my bot.cpp", test::cakes_bot(""));
  CHECK(shell(printed_command(table)).err == Has{"did not fault this time"});
}

TEST_CASE_FIXTURE(Desk, "a fault that comes of earlier games is reproduced with earlier games") {
  test::Golden golden("earlier-games");
  write("tired.cpp", test::cakes_bot("", "Bot() { static int games = 0; if (++games == 6) throw 6; }"));
  const Outcome again =
      shell(printed_command(arena({"match", "tired.cpp", "builtin:modest", "--seed", "1"}).out));
  golden.add(again);
}

TEST_CASE_FIXTURE(Desk, "--sanitize names the line of a bad write, and gdb stops in the student's source" *
                            test::needs_program("gdb")) {
  write("over.cpp",
        test::cakes_bot("std::vector<int> seen(4); seen.data()[cakes] = 1; if (cakes == 4) return 9;"));
  const std::string command =
      printed_command(arena({"match", "over.cpp", "builtin:modest", "--rules", "cakes: 4"}).out);
  const Outcome sanitized = shell(command + " --sanitize");
  CHECK(sanitized.err == Has{"heap-buffer-overflow"});
  CHECK(sanitized.err == Has{(path() / "over.cpp:6").string()});
  CHECK(sanitized.err == Has{"unconfined"});
  const Outcome debugged = shell(
      "ASAN_OPTIONS=detect_leaks=0 gdb -q -batch -ex 'set breakpoint pending on' -ex 'break over.cpp:6' -ex "
      "run --args " +
      command + " --debug");
  CHECK(debugged.out == Has{"cakes=4, last=0) at over.cpp:6\n6\t    std::vector<int> seen(4);"});
}

TEST_CASE_FIXTURE(Desk, "a person plays each game, and is asked again after a slip") {
  test::Golden golden("play");
  golden.add(arena({"play", "cakes", "builtin:modest", "--rules", "cakes: 4"}, "maybe\ny\nfour\n4\n3\n"));
  golden.add(arena({"play", "castles", "builtin:uniform"}, "1 2 x\n100\n0,0,0,0,0,0,25,25,25,25\n"));
  golden.add(
      arena({"play", "rpg", "builtin:optimal", "--rules", "boss: {hit_points: 104, damage: 8, armor: 1}"},
            "Sword\n1 2\nlongsword, 6, damage +1\n"));
  golden.add(arena({"play", "cakes", "builtin:modest", "--rules", "cakes: 4"}));
}

TEST_CASE_FIXTURE(Desk, "solve answers as the contract says") {
  test::Golden golden("solve");
  CHECK(arena({"solve", "cakes", "12", "--format", "json"}).json() ==
        json::parse(R"({"firstmove": true, "winning_moves": [1, 2, 3]})"));
  write("boss.txt", "Hit Points: 12\nDamage: 7\nArmor: 2\n");
  CHECK(arena({"solve", "rpg", "--boss", "boss.txt", "--format", "json"}).json() ==
        json::parse(R"({"cheapest_win": {"cost": 8, "items": ["Dagger"]}, "costliest_loss": null})"));
  write("plans.csv", "5,5,0\n0,5,5\n");
  const std::vector<std::string> search{"solve",     "castles", "--against",
                                        "plans.csv", "--rules", "{castles: 3, soldiers: 10}"};
  golden.add(arena(search));
  CHECK(golden.add(arena({"solve", "cakes", "0"})).status == 2);
}

TEST_CASE_FIXTURE(Desk, "every command's help has an example, and a slip gets a suggestion") {
  test::Golden golden("slips");
  const Outcome helps = shell(
      "for command in $(arena --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z-]*\\) .*/\\1/p'); do "
      "arena $command --help | grep -A1 '^Example:' | grep -c \"arena $command\"; done | sort | uniq -c");
  CHECK(helps.out == Has{" 22 1\n"});
  CHECK(arena({"--version"}).out == Has{"arena 1."});
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"mtach"},
                                             {"run", "a.yaml", "--job", "2"},
                                             {"solve", "caeks", "3"},
                                             {"match", "builtin:prefect", "builtin:random"},
                                             {"match", "builtin:random", "builtin:random"},
                                             {"run"}}) {
    CHECK(golden.add(arena(words)).status == 2);
  }
}

TEST_CASE_FIXTURE(Desk, "the help of the arena and of each command") {
  test::Golden golden("help");
  // Versions of CLI11 differ in their empty lines.
  const auto help = [&](std::string_view command) {
    golden.add(shell(fmt::format("arena {} --help | grep .", command)));
  };
  help("");
  const std::string commands =
      shell(R"(arena --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')").out;
  for (const std::string_view command : text::lines(commands)) help(command);
}
