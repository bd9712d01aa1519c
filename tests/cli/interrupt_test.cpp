#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using namespace std::chrono_literals;
using test::Desk;

namespace {

// Left alone, none of these commands would end within the patience.
template <class Condition>
void check_stops_once(Child& process, Condition is_busy) {
  while (!is_busy()) REQUIRE(!process.wait_for(10ms));
  process.signal(SIGINT);
  const std::optional<int> status = process.wait_for(5s);
  CHECK((status && WIFEXITED(*status) && WEXITSTATUS(*status) == 130));
}

// No item is better than another in both damage and armor, so no loadout can be passed over.
std::string hardest_shop() {
  std::string shop = "  shop:\n";
  for (int item = 0; item < 100; ++item) {
    const int damage = item * item * item * 37 % 999'983;
    const char* slot = item < 25 ? "weapon" : item < 50 ? "armor" : "ring";
    shop += "    - {name: i" + std::to_string(item) + ", slot: " + slot + ", cost: " + std::to_string(item) +
            ", damage: " + std::to_string(damage) + ", armor: " + std::to_string(1'000'000 - damage) + "}\n";
  }
  return shop;
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "Ctrl-C stops a command that is generating bosses") {
  write("big.yaml",
        "game: rpg\nbots: ['builtin:random', 'builtin:greedy']\nrules:\n  random_bosses: 100000\n" +
            hardest_shop());
  test::Running running = start({"run", "big.yaml"});
  check_stops_once(running.process(), [&] { return running.process().processor_time() > 200ms; });
}

TEST_CASE_FIXTURE(Desk, "Ctrl-C stops a command whose output nobody reads") {
  std::string plans;
  for (int plan = 0; plan < 5000; ++plan) plans += "10,10,10,10,10,10,10,10,10,10\n";
  write("plans.csv", plans);
  write("war.yaml", "game: castles\nseed: 1\nbots: [{plans: plans.csv}]");
  REQUIRE(mkfifo((path() / "pipe").c_str(), 0600) == 0);
  const Descriptor pipe(::open((path() / "pipe").c_str(), O_RDWR | O_CLOEXEC));
  Invocation command{program.front(), {"run", "war.yaml", "--format", "csv"}, environment, path()};
  command.output = pipe.get();
  Child process(command);
  check_stops_once(process, [&] {
    int waiting = 0;
    return ioctl(pipe.get(), FIONREAD, &waiting) == 0 && waiting > 1000;
  });
}
