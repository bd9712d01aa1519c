#include "referee/game_clock.hpp"

#include <algorithm>

namespace arena {

using protocol::Phase;

// It is outside the bank, which a bot may rightly have spent by the end of the game.
Duration destructor_limit(const Limits& limits) {
  return std::max(usual_move_limit, limits.game.value_or(Duration{}) / 10);
}

void GameClock::begin_game() {
  granted_ = limits_.game.value_or(endless_bank);
  used_ = {};
  late_moves_ = 0;
}

Allowance GameClock::allowance(Phase phase) const {
  const Duration bank = std::max(Duration{}, granted_ - used_);
  const auto plainly = [&](Duration time, TimeLimit limit) {
    return Allowance{time, time * slowdown_, limit, bank};
  };
  if (phase == Phase::constructor && limits_.setup) return plainly(*limits_.setup, TimeLimit::setup);
  const std::optional<Duration> move = limits_.move_limit();
  if (phase == Phase::destructor && !move) return plainly(destructor_limit(limits_), TimeLimit::destructor);

  Allowance given = plainly(move.value_or(endless_bank), TimeLimit::move);
  if (late_moves_ < limits_.late_moves) {
    given.at_most *= late_move_factor;
    given.limit = TimeLimit::late_move;
  }
  if (!limits_.game || phase == Phase::destructor) return given;
  given.drains_bank = true;
  given.on_time = std::min(given.on_time, bank);
  if (const Duration left = granted_ * slowdown_ - used_; left <= given.at_most) {
    given.at_most = left;
    given.limit = TimeLimit::game;
  }
  return given;
}

void GameClock::charge(Phase phase, Duration time, std::int64_t moves) {
  if (is_setup(phase)) return;
  if (const auto move = limits_.move_limit(); move && time > *move * slowdown_) ++late_moves_;
  if (!limits_.game) return;
  used_ += time;
  granted_ = std::min(granted_ + limits_.increment * moves, used_ + endless_bank);
}

}  // namespace arena
