#pragma once

#include "host/protocol.hpp"
#include "referee/limits.hpp"

namespace arena {

enum class TimeLimit { move, late_move, game, setup, destructor };

constexpr Duration endless_bank = std::chrono::hours(24);  // what a bot is told where there is no bank

Duration destructor_limit(const Limits& limits);  // where moves have none

// What one call may take.
struct Allowance {
  Duration on_time{};
  Duration at_most{};
  TimeLimit limit = TimeLimit::move;  // that it breaks beyond `at_most`
  Duration bank = endless_bank;
  bool drains_bank = false;
};

// One side's time through a game, of which loading is no part. `slowdown` stretches what is enforced, but not
// what the bot is told.
class GameClock {
 public:
  explicit GameClock(const Limits& limits, int slowdown = 1) : limits_(limits), slowdown_(slowdown) {}

  void begin_game();
  Allowance allowance(protocol::Phase phase) const;
  // For a call that was given this allowance, and made so many moves.
  void charge(protocol::Phase phase, Duration time, std::int64_t moves);

 private:
  bool is_setup(protocol::Phase phase) const {
    return phase == protocol::Phase::constructor && limits_.setup;
  }

  const Limits& limits_;
  int slowdown_;
  Duration granted_{}, used_{};
  int late_moves_ = 0;
};

}  // namespace arena
