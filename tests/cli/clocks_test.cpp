// Bots spend their time asleep, which counts the same on any machine.
#include <nlohmann/json.hpp>
#include <set>

#include "base/text/words.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena::test {
namespace {

// Two games, in each of which a bot that takes 1 or 2 moves four times or more.
struct Clocked : Desk {
  Outcome match(const std::string& bot, const std::string& limits, const std::string& format = "json") const {
    return arena({"match", bot, "builtin:modest", "--rules", "cakes: 14", "--limits", limits, "--seed", "1",
                  "--format", format});
  }
  nlohmann::json faults(const std::string& bot, const std::string& limits) const {
    return match(bot, limits).json().at("fault_examples");
  }
};

}  // namespace

TEST_CASE_FIXTURE(Clocked, "a bank bounds a game and not a move, in both languages and in a token") {
  Golden golden("bank");
  write("bot.cpp", "#include <unistd.h>\n" + cakes_bot("usleep(150000);"));
  write("bot.py", python_bot("time.sleep(0.15)", "import time\n"));
  for (const char* bot : {"bot.cpp", "bot.py"}) {
    CHECK(faults(bot, "game: 5s").empty());
    CHECK(faults(bot, "{game: 250ms, increment: 250ms}").empty());
    const nlohmann::json fault = faults(bot, "game: 250ms").at(0);
    CHECK(fault["kind"] == "timeout");
    golden.add(bot, fault["cause"]);
    const nlohmann::json again =
        arena({"replay", "--bot", bot, "--case", fault["case"], "--format", "json"}).json();
    CHECK(again["steps"].back()["fault"] == "timeout");
    CHECK(again["steps"].back()["text"].get<std::string>() == Has{fault["cause"].get<std::string>()});
  }
}

TEST_CASE_FIXTURE(Clocked, "a constructor has its own time, and late moves are forgiven") {
  Golden golden("setup-and-late-moves");
  write("slow_start.cpp", "#include <unistd.h>\n" + cakes_bot("", "Bot() { usleep(400000); }"));
  CHECK(faults("slow_start.cpp", "{game: 200ms, setup: 5s}").empty());
  CHECK(faults("slow_start.cpp", "game: 5s").empty());
  golden.add("setup", faults("slow_start.cpp", "{move: 5s, setup: 200ms}").at(0)["cause"]);

  write("late.cpp",
        "#include <unistd.h>\n" + cakes_bot("if (++calls <= 2) usleep(250000);", "int calls = 0;"));
  CHECK(faults("late.cpp", "{move: 200ms, late_moves: 2}").empty());
  golden.add("too many", faults("late.cpp", "{move: 200ms, late_moves: 1}").at(0)["cause"]);
  golden.add("too late", faults("late.cpp", "{move: 50ms, late_moves: 2}").at(0)["cause"]);
}

TEST_CASE_FIXTURE(Clocked, "a bot is told what its call and its game have left") {
  write("bot.cpp", "#include <chrono>\n#include <unistd.h>\nusing namespace std::chrono_literals;\n" +
                       cakes_bot(R"(
    if (arena::time_left() > 2s || arena::time_left() < 1500ms) return 0;
    if (arena::game_time_left() > bank + 400ms || arena::game_time_left() < bank - 400ms) return 0;
    usleep(20000);
    bank = arena::game_time_left() + 1s;)",
                                 "std::chrono::nanoseconds bank = 61s;"));
  write("bot.py", "import arena\n" +
                      python_bot("assert 1.5 < arena.time_left() <= 2 and 59 < arena.game_time_left() < 70"));
  const std::string limits = "{move: 2s, game: 61s, increment: 1s, late_moves: 3}";
  CHECK(faults("bot.py", limits).empty());
  write("bot.cpp", text::replaced(read("bot.cpp"), "bool firstmove(int) override {",
                                  "bool firstmove(int) override { bank += 1s;"));
  CHECK(faults("bot.cpp", limits).empty());
  write("bot.py", "import arena\n" + python_bot("assert arena.game_time_left() == 24 * 3600"));
  CHECK(faults("bot.py", "move: 2s").empty());
}

TEST_CASE_FIXTURE(Clocked, "one entrant, one test or one opponent may have a clock of its own") {
  write("slow.py", python_bot("time.sleep(0.15 if cakes > 12 else 0)", "import time\n"));
  const auto config = [](const std::string& limits) {
    return "{game: cakes, seed: 1, rules: {cakes: 14}, bots: [{path: slow.py, name: strict}, "
           "{path: slow.py, name: free, limits: " +
           limits + "}, builtin:modest]}";
  };
  const auto faulty = [&](const nlohmann::json& results) {
    std::set<std::string> names;
    for (const nlohmann::json& fault : results["fault_examples"])
      names.insert(fault["name"].get<std::string>());
    return text::joined(std::vector(names.begin(), names.end()));
  };
  CHECK(faulty(run(config("{game: 5s}"), {"--out", "run"})) == "strict");
  CHECK(faulty(arena({"merge", "run", "--out", "copy", "--format", "json"}).json()) == "strict");
  CHECK(faulty(run(config("{move: 50ms}"), {"--out", "run", "--resume"})) == "free, strict");

  write("rubric.yaml", R"(game: cakes
languages: python
rules: {cakes: 14}
tests:
  - {name: Strict, check: no_faults, points: 1}
  - {name: Free, check: no_faults, limits: {game: 5s}, points: 2}
  - {name: Staff, check: no_faults, opponents: [{path: slow.py, limits: {move: 5s}}], points: 4}
)");
  write("quick.py", python_bot("pass"));
  const auto score = [&](const char* bot) {
    return arena({"check", bot, "--rubric", "rubric.yaml", "--format", "json"})
        .json()["students"][0]["score"];
  };
  CHECK(score("slow.py") == 2);
  CHECK(score("quick.py") == 7);
}

TEST_CASE_FIXTURE(Clocked, "a test's own limits hold while the bot loads, be they wider or narrower") {
  write("bot.py", python_bot("pass", "import time\ntime.sleep(0.3)\n"));
  write("rubric.yaml",
        "{game: cakes, languages: python, limits: {startup: 150ms}, tests: ["
        "{name: Narrow, check: loads, points: 1}, {name: Wide, check: loads, limits: {startup: 5s}, points: "
        "2}]}");
  CHECK(arena({"check", "bot.py", "--rubric", "rubric.yaml", "--format", "json"})
            .json()["students"][0]["score"] == 2);
}

TEST_CASE_FIXTURE(Clocked, "a check loads the bot under the limits of the game's own rubric") {
  fs::copy(source_folder() / "sdk/examples/takeaway", path() / "game", fs::copy_options::recursive);
  write("game/rubric.yaml",
        "{game: ., languages: python, limits: {memory: 1GiB}, tests: [{name: L, check: loads, points: 1}]}");
  write("bot.py", "TABLE = bytes(400 << 20)\nclass Player:\n  def move(self, position): return 1\n");
  CHECK(arena({"check", "bot.py", "--game", "./game"}).out == Has{"Score: 1/1"});
}

TEST_CASE_FIXTURE(Clocked, "a match, a check and a stored game show the time that a bot used") {
  write("bot.py", python_bot("time.sleep(0.02)", "import time\n"));
  CHECK(shell("arena match bot.py builtin:modest --rules 'cakes: 14' --limits 'move: 5s' --out run").out ==
        Has{"Time used by bot: "});
  shell("arena merge run --out copy");
  for (const char* folder : {"run", "copy"}) {
    int slow_moves = 0;
    for (const nlohmann::json& step :
         nlohmann::json(arena({"replay", folder, "1", "--format", "json"}).json()["steps"]))
      slow_moves += step.value("seconds", 0.0) >= 0.02 && step["name"] == "bot" ? 1 : 0;
    CHECK(slow_moves >= 4);
    CHECK(arena({"replay", folder, "1"}).out == Has{"Time used by bot: "});
  }
  write(
      "rubric.yaml",
      "{game: cakes, languages: python, rules: {cakes: 3}, tests: [{name: T, check: no_faults, points: 1}]}");
  CHECK(arena({"check", "bot.py", "--rubric", "rubric.yaml"}).err == Has{"Time used by the bot: "});
}

TEST_CASE_FIXTURE(Clocked,
                  "a bot's own clocks stand still while it waits for a core, and run while it sleeps") {
  // Whatever else runs, a spell without sleep is no longer by any clock than by the processor's.
  write(
      "bot.py",
      python_bot(
          R"(clocks = (time.time, time.perf_counter, time.monotonic, lambda: datetime.now().timestamp())
    for clock in clocks:
      computed, began = time.process_time(), clock()
      while clock() < began + 0.01: pass
      assert time.process_time() - computed > 0.008
    began = time.time()
    time.sleep(0.02)
    assert time.time() - began >= 0.02 and abs(began - NOW) < 600)",
          "import time\nfrom datetime import datetime\nNOW = " + std::to_string(std::time(nullptr)) + '\n'));
  write("bot.cpp",
        "#include <chrono>\n#include <thread>\n#include <sys/time.h>\nusing namespace std::chrono;\n" +
            cakes_bot(R"(
    const auto day = [] { timeval now; gettimeofday(&now, nullptr); return seconds(now.tv_sec) + microseconds(now.tv_usec); };
    if (!is_fair(steady_clock::now) || !is_fair(system_clock::now) || !is_fair(day)) return 0;
    const auto until = steady_clock::now() + 20ms;
    std::this_thread::sleep_until(until);
    if (steady_clock::now() < until) return 0;)",
                      R"(static bool is_fair(auto now) {
    const clock_t computed = clock();
    for (const auto end = now() + 10ms; now() < end;) {}
    return clock() - computed > CLOCKS_PER_SEC * 8 / 1000;
  })"));
  for (const std::string bot : {"bot.py", "bot.cpp"}) {
    CHECK(faults(bot, "move: 5s").empty());
    const Outcome crowded =
        shell(R"(core=$(grep -Po 'Cpus_allowed_list:\s*\K\d+' /proc/self/status)
      busy=()
      for _ in 1 2 3; do timeout 60 taskset -c $core sh -c 'while :; do :; done' & busy+=($!); done
      trap 'kill "${busy[@]}"' EXIT
      taskset -c $core arena match )" +
              bot + " builtin:modest --rules 'cakes: 5' --limits 'move: 5s' --format json");
    CHECK(crowded.json()["fault_examples"].dump() == "[]");
  }
}

TEST_CASE_FIXTURE(Clocked, "a bot's own clocks stand still while it is paused") {
  write("bot.py", python_bot(R"(computed, began = time.process_time(), time.time()
    if cakes == 14:
      os.kill(os.getpid(), signal.SIGSTOP)
    assert time.time() - began < time.process_time() - computed + 0.01)",
                             "import os, signal, time\n"));
  // Without the sandbox, a bot can stop itself at a known moment. Its own arena's children are woken.
  const Outcome paused = shell(R"(
    arena match bot.py builtin:modest --rules 'cakes: 14' --limits 'move: 60s' --sandbox off --format json &
    while sleep 0.2 && kill -0 $!; do kill -CONT $(cat /proc/$!/task/*/children) || true; done 2>/dev/null
    wait)");
  CHECK(paused.json()["fault_examples"].dump() == "[]");
}

}  // namespace arena::test
