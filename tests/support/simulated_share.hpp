// Bots of a known true share, for tests and benchmarks of how score_share decides.
#pragma once

#include <algorithm>
#include <arena/random.hpp>
#include <cmath>

#include "tournament/ratings/sequential.hpp"

namespace arena::test {

// Each is from 0 to 1, of the most that the bot's share leaves room for.
struct PlayStyle {
  double ties = 0;
  double seat_advantage = 0;
  bool has_openings = false;
  double sameness = 0;  // how often an opening gives the same result from both seats
  std::size_t setups = 2;
};

inline SequentialTest test_for(const PlayStyle& style, double margin, double share = 0.5) {
  return {style.setups / (style.has_openings ? 2 : 1), margin, share};
}

inline void play_set(double true_share, const PlayStyle& style, SequentialTest& test, Random& chance) {
  const auto draw = [&] { return static_cast<double>(chance() >> 11) * 0x1p-53; };
  const auto room = [](double share) { return std::min(share, 1 - share); };
  const auto play = [&](double share) {
    const double ties = 2 * room(share) * style.ties;
    const double lot = draw();
    return lot < ties ? 0.5 : lot < share + ties / 2 ? 1.0 : 0.0;
  };
  const double advantage = room(true_share) * style.seat_advantage;
  for (std::size_t pair = 0; pair < style.setups / 2; ++pair) {
    const double first = play(true_share + advantage);
    const double second = draw() < style.sameness ? first : play(true_share - advantage);
    if (style.has_openings) {
      test.add((first + second) / 2);
    } else {
      test.add(first);
      test.add(second);
    }
  }
}

struct Threshold {
  bool has_passed = false;
  std::size_t games = 0;
};

inline Threshold simulate_threshold(double true_share, const PlayStyle& style, double share, double margin,
                                    Random& chance) {
  SequentialTest test = test_for(style, margin, share);
  for (std::size_t games = style.setups;; games += style.setups) {
    play_set(true_share, style, test, chance);
    if (const std::optional<bool> reaches = test.reaches()) return {*reaches, games};
  }
}

// How far another seed moves a proportional mark, on average, as a part of the test's points.
inline double simulate_luck(double true_share, const PlayStyle& style, double share, Random& chance) {
  const auto mark = [&] {
    SequentialTest test = test_for(style, 0.1);
    while (test.luck_of_credit(0, share) >= SequentialTest::most_luck)
      play_set(true_share, style, test, chance);
    return std::min(1.0, test.mean() / share);
  };
  constexpr int pairs = 2000;
  double change = 0;
  for (int pair = 0; pair < pairs; ++pair) {
    const double first = mark();
    change += std::abs(first - mark()) / pairs;
  }
  return change;
}

}  // namespace arena::test
