#include <sched.h>

#include <csignal>
#include <list>

#include "base/system/parallel.hpp"
#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

// While one lives, all that this thread starts shares one core with 16 busy processes.
class CrowdedCore {
 public:
  CrowdedCore() {
    sched_getaffinity(0, sizeof before_, &before_);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(allowed_cores().back(), &one);
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
    for (int i = 0; i < 16; ++i) {
      crowd_.emplace_back(Invocation{
          "/bin/bash", {"--norc", "-c", "while ((SECONDS < 120)) && [[ -d /proc/$PPID ]]; do :; done"}});
    }
  }
  ~CrowdedCore() { sched_setaffinity(0, sizeof before_, &before_); }

 private:
  cpu_set_t before_{};
  std::list<Child> crowd_;
};

constexpr const char* short_move = "move: 50ms";

}  // namespace

TEST_IN_EVERY_SETTING("computing, sleeping and stopping all run out of time") {
  for (const Orders& orders : std::vector<Orders>{{"compute", "80"},
                                                  {"sleep", "80"},
                                                  {"compute deaf to signals", "5000"},
                                                  {"print and doze", "3000"},
                                                  {"raise", std::to_string(SIGSTOP)}}) {
    INFO(orders.behaviour);
    check_fault(site.match(site.bot(orders), short_move), {"timeout", "the move limit is 50ms."});
  }
  check_fault(site.match(site.bot({"print and compute", "5000"}), short_move),
              {"timeout", "", "move(", "thinking"});
}

TEST_IN_EVERY_SETTING("loading, the constructor and the destructor have deadlines") {
  for (const std::string moment : {"constructor", "destructor"}) {
    check_fault(site.match(site.bot({"compute", "5000", moment}), short_move),
                {"timeout", "50ms", "the " + moment});
  }
  check_fault(site.match(site.bot({"sleep", "5000", "loading"}), "startup: 200ms"),
              {"timeout", "the start-up limit is 200ms", ""});
  check_no_fault(site.match(site.bot({"compute", "80", "loading"}), short_move));
}

TEST_IN_EVERY_SETTING("a late answer never reaches the next game") {
  const nlohmann::json results =
      site.match(site.bot({"sleep", "80", "pile 6"}), short_move, "cakes: [6, 7, 8]");
  const nlohmann::json punctual = site.match(site.bot({"nothing"}), short_move, "cakes: [6, 7, 8]");
  CHECK(standing_of(results, "bot").at("faults").dump() == R"({"timeout":2})");
  CHECK(standing_of(results, "perfect") == standing_of(punctual, "perfect"));
}

TEST_IN_EVERY_SETTING("three time-outs forfeit the rest of a pairing") {
  // The bot is slow only in the first four games, so every later fault is a forfeit.
  const auto timeouts = [&](const std::string& limits) {
    const nlohmann::json results =
        site.match(site.bot({"sleep", "5000", "pile 6"}), limits, "cakes: [6, 6, 7, 8]");
    CHECK(standing_of(results, "perfect").at("faults").empty());
    return standing_of(results, "bot").at("faults").at("timeout").get<int>();
  };
  CHECK(timeouts("move: 50ms") == 8);
  CHECK(timeouts("move: 50ms, timeouts: 5") == 4);
}

TEST_IN_EVERY_SETTING("a crowded core costs no honest bot a game, and saves no slow one") {
  const CrowdedCore crowded;
  // On a pile of 2 the bot moves once in each game. All is slow here, so one time-out must do.
  const auto play = [&](const Orders& orders) {
    return site.match(site.bot(orders), "move: 50ms, timeouts: 1", "cakes: 2");
  };
  check_no_fault(play({"compute and print", "20"}));
  check_fault(play({"compute", "80"}), {"timeout", "50ms."});
  check_fault(play({"sleep", "80"}), {"timeout", "50ms."});
}

}  // namespace arena::test
