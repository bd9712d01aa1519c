// What is done to a job from outside is no bot's fault.
#include <csignal>

#include "players/sandbox/site.hpp"
#include "players/sandbox/waiting.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

void signal_descendants(const Child& arena, int signal) {
  for (const Descendant& process : descendants_of(arena.pid())) kill(process.pid, signal);
}

// As Ctrl-Z does: bots and compilers are in other process groups, and run on.
void pause_arena_alone(const Child& arena, std::chrono::milliseconds time) {
  arena.signal(SIGSTOP);
  std::this_thread::sleep_for(time);
  arena.signal(SIGCONT);
}

}  // namespace

TEST_IN_EVERY_SETTING("a thinking bot loses nothing when the whole job is stopped, in either order") {
  Running running =
      site.start(Site::match_arguments(site.bot({"compute", "60"}), "move: 100ms", "cakes: [12, 13, 14]"));
  Child& arena = running.process();
  await_busy_descendant(arena);
  for (const auto stagger : {0ms, 150ms}) {
    signal_descendants(arena, SIGSTOP);
    std::this_thread::sleep_for(stagger);
    pause_arena_alone(arena, 300ms);
    std::this_thread::sleep_for(stagger);
    signal_descendants(arena, SIGCONT);
    std::this_thread::sleep_for(30ms);
  }
  check_no_fault(running.finish().json());
}

TEST_IN_ONE_SETTING("a printing bot loses nothing when the arena is stopped past the wall limit") {
  Running running = site.start(
      Site::match_arguments(site.bot({"compute and print", "20"}), "move: 40ms", "cakes: [20, 21, 22]"));
  await_busy_descendant(running.process());
  pause_arena_alone(running.process(), 12'500ms);
  check_no_fault(running.finish().json());
}

TEST_IN_ONE_SETTING("a compiler with much to say loses nothing when the arena is stopped") {
  std::string source = "#include <regex>\n// " + site.path().string() + '\n';
  for (int i = 0; i < 2000; ++i) source += "#warning a line that helps to fill the pipe\n";
  site.write("bot.cpp", bare_bot(source));
  Running running = site.start(Site::match_arguments("bot.cpp"));
  await_busy_descendant(running.process(), "cc1plus");
  pause_arena_alone(running.process(), 7s);
  check_no_fault(running.finish().json());
}

TEST_IN_EVERY_SETTING("a bot that is killed from outside is not blamed") {
  Running running = site.start(Site::match_arguments(site.bot({"compute", "20000"}), "move: 60s"));
  kill(await_busy_descendant(running.process()), SIGKILL);
  const Outcome outcome = running.finish();
  CHECK(outcome.status == 3);
  CHECK(outcome.err == Has{"killed from outside"});
}

TEST_IN_ONE_SETTING(
    "a bot that is killed again and again in a class's tournament is its student's trouble alone") {
  site.write("rubric.yaml",
             "{game: cakes, limits: {move: 60s}, tests: [{name: R, check: class_rank, points: 1}]}");
  site.write("class/ada.cpp", bare_bot());
  site.write("class/bob.cpp",
             "#include <ctime>\n" + cakes_bot("while (std::clock() < 20 * CLOCKS_PER_SEC) {}"));
  Running running =
      site.start({"grade", "rubric.yaml", "class", "--out=out", "--allow-unprotected", "--format=csv"});
  for (int kills = 0; kills < 2; ++kills) {
    const pid_t bot = await_busy_descendant(running.process(), "arena-host");
    kill(bot, SIGKILL);
    REQUIRE(comes_true([&] { return kill(bot, 0) != 0; }, 60s));
  }
  const Outcome outcome = running.finish();
  CHECK(outcome.status == 3);
  CHECK(outcome.out == Has{"\nada,ada,graded,1,1,"});
  CHECK(outcome.out == Has{"\nbob,bob,arena_error,"});
}

TEST_IN_ONE_SETTING("a compiler that is killed from outside is tried again") {
  site.write("bot.cpp", bare_bot("#include <regex>\n// " + site.path().string()));
  Running running = site.start(Site::match_arguments("bot.cpp"));
  await_busy_descendant(running.process(), "cc1plus");
  for (const Descendant& process : descendants_of(running.process().pid())) {
    if (process.name == "g++") kill(process.pid, SIGKILL);
  }
  check_no_fault(running.finish().json());
}

}  // namespace arena::test
