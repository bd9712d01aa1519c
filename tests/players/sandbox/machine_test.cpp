// What the arena does when the machine runs short, and what it leaves behind.
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

#include "players/sandbox/site.hpp"
#include "players/sandbox/slow_source.hpp"
#include "players/sandbox/waiting.hpp"

namespace arena::test {
namespace {

// Under each limit in turn, a sound bot is built and played, until that works. Gives how often it did not.
int count_shortages(Site& site, const std::string& option, const std::vector<int>& limits) {
  // A compiler that has once been proved to work must not get the benefit of the doubt.
  site.write("bot.cpp", "not C++");
  site.match("bot.cpp");
  // Its library is larger than an empty bot's.
  site.write("bot.cpp",
             bare_bot("__attribute__((used)) char padding[200000] = {1};  // " + site.path().string()));
  int shortages = 0;
  for (const int limit : limits) {
    const std::string ulimit = option + ' ' + std::to_string(limit);
    site.run_from(shared_installation(), ulimit);
    const Outcome outcome = site.arena(Site::match_arguments("bot.cpp"));
    INFO("ulimit ", ulimit, ": ", outcome.err);
    if (outcome.status == 0) {
      check_no_fault(outcome.json());
      break;
    }
    CHECK(outcome.status == 3);
    CHECK(outcome.err == Has{"no bot is to blame"});
    ++shortages;
  }
  return shortages;
}

std::vector<int> each_from(int first, int last) {
  std::vector<int> numbers;
  for (int number = first; number <= last; ++number) numbers.push_back(number);
  return numbers;
}

// This process adopts whatever the arena leaves, so having no child means that nothing was left.
bool has_no_child() {
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
  return waitpid(-1, nullptr, WNOHANG) < 0;
}

void check_nothing_survives_signals(const Site& site, const std::string& bot) {
  REQUIRE(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    INFO("signal ", signal);
    Running running = site.start(Site::match_arguments(bot, "move: 60s"));
    Child& arena = running.process();
    await_busy_descendant(arena);
    arena.signal(signal);
    CHECK(running.finish().status == (signal == SIGKILL ? 128 + SIGKILL : 130));
    CHECK(comes_true(has_no_child, std::chrono::seconds(signal == SIGKILL ? 5 : 0)));
  }
}

}  // namespace

TEST_IN_EVERY_SETTING("running out of descriptors is never a bot's fault") {
  const int shortages = count_shortages(site, "-n", each_from(5, 64));
  CHECK(shortages > 0);
  CHECK(shortages < 60);
}

TEST_IN_EVERY_SETTING("running out of processes is never a bot's fault") {
  CHECK(count_shortages(site, "-u", each_from(1, 12)) > 0);
}

TEST_IN_EVERY_SETTING("running out of room for files is never a bot's fault") {
  const int shortages = count_shortages(site, "-f", {1, 8, 32, 100, 210, 300, 10'000});
  CHECK(shortages >= 4);
  CHECK(shortages < 7);
}

TEST_IN_EVERY_SETTING("no process survives a normal end") {
  REQUIRE(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
  check_fault(site.match(site.bot({"compute deaf to signals", "20000", "destructor"}), "move: 20ms"),
              {"timeout", "", "the destructor"});
  site.write("bot.cpp", bare_bot("// " + site.path().string()));
  check_no_fault(site.match("bot.cpp"));
  CHECK(has_no_child());
}

TEST_IN_EVERY_SETTING("no bot survives a signal to the arena") {
  check_nothing_survives_signals(site, site.bot({"compute deaf to signals", "20000"}));
}

TEST_IN_EVERY_SETTING("no compiler survives a signal to the arena") {
  site.write("bot.cpp", template_explosion);
  check_nothing_survives_signals(site, "bot.cpp");
}

TEST_IN_ONE_SETTING("a site does not start where bots could read its folder") {
  const Outcome outcome = site.arena(
      {"serve", "rubric.yaml", "--roster", "roster.csv", "--out", "class", "--listen", "127.0.0.1:0"});
  CHECK(outcome.status == 2);
  CHECK(outcome.err == Has{"A site cannot run here: without Landlock"});
  CHECK_FALSE(fs::exists(site / "class"));
}

}  // namespace arena::test
