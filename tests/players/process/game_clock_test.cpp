#include "referee/game_clock.hpp"

#include <doctest/doctest.h>

#include "base/config/yaml.hpp"
#include "referee/case.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;
using protocol::Phase;

Limits limits_of(const std::string& yaml, const Limits& inherited = {}) {
  return read_limits(config::parse_yaml(yaml, {"limits", {}}), inherited);
}

}  // namespace

TEST_CASE("a bank takes the place of the usual move limit, grows by the increment, and is new in each game") {
  const Limits limits = limits_of("{game: 10s, increment: 1s}");
  GameClock clock(limits);
  for (int game = 0; game < 2; ++game) {
    clock.begin_game();
    CHECK(clock.allowance(Phase::constructor).at_most == 10s);
    clock.charge(Phase::constructor, 2s, 0);
    clock.charge(Phase::call, 5s, 1);
    const Allowance next = clock.allowance(Phase::call);
    CHECK(std::array{next.on_time, next.at_most, next.bank} == std::array<Duration, 3>{4s, 4s, 4s});
    CHECK(next.limit == TimeLimit::game);
    clock.charge(Phase::call, 4s, 0);
    CHECK(clock.allowance(Phase::destructor).at_most == 1s);
  }
}

TEST_CASE("set-up time is outside the bank, and a late move is forgiven so many times a game") {
  const Limits limits = limits_of("{move: 1s, game: 9s, setup: 15s, late_moves: 2}");
  GameClock clock(limits);
  clock.begin_game();
  CHECK(clock.allowance(Phase::constructor).at_most == 15s);
  clock.charge(Phase::constructor, 14s, 0);
  clock.charge(Phase::call, 1s, 1);
  for (int late = 0; late < 2; ++late) {
    CHECK(clock.allowance(Phase::call).on_time == 1s);
    CHECK(clock.allowance(Phase::call).at_most == 3s);
    clock.charge(Phase::call, 2s, 1);
  }
  CHECK(clock.allowance(Phase::call).at_most == 1s);
  CHECK(clock.allowance(Phase::call).bank == 4s);
  clock.begin_game();
  CHECK(clock.allowance(Phase::call).at_most == 3s);
}

TEST_CASE("a slow build gets more time than it is told of") {
  const Limits limits = limits_of("game: 10s");
  GameClock clock(limits, 5);
  clock.begin_game();
  clock.charge(Phase::call, 20s, 1);
  CHECK(clock.allowance(Phase::call).on_time == 0s);
  CHECK(clock.allowance(Phase::call).at_most == 30s);
}

TEST_CASE("a move limit that is written is inherited, and the usual one is not") {
  CHECK(limits_of("game: 9s", limits_of("move: 100ms")).move_limit() == 100ms);
  CHECK(!limits_of("game: 9s", limits_of("memory: 64MiB")).move_limit());
}

TEST_CASE("clocks survive their JSON and a token, whose first layout stays where it will do") {
  for (const std::string yaml : {"{}", "move: 2s", "game: 1min", "{game: 5s, increment: 250ms}", "setup: 3s",
                                 "{move: 1s, game: 60s, increment: 1ms, setup: 15s, late_moves: 3}"}) {
    const Limits limits = limits_of(yaml);
    CHECK(limits_of(limits.json()).json() == limits.json());
    const std::string token = to_token({.game = "cakes", .limits = limits, .opponent_answers = {{{2}, {}}}});
    CHECK(token[0] == (yaml == "{}" || yaml == "move: 2s" ? '1' : '2'));
    CHECK(from_token(token).limits.json() == limits.json());
    CHECK(from_token(token).opponent_answers.size() == 1);
  }
}

TEST_CASE("a clock that could have no effect is refused") {
  test::Golden golden("refusals");
  for (const char* yaml : {"increment: 1s", "{game: 5s, late_moves: 1}", "game: 5", "late_moves: -1"})
    golden.add(yaml, test::refusal([&] { limits_of(yaml); }));
}

}  // namespace arena
