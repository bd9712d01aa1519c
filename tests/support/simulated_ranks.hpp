// Classes of known strengths, for tests and benchmarks of how long class_rank plays.
#pragma once

#include <algorithm>
#include <arena/random.hpp>
#include <cmath>
#include <random>

#include "grading/luck.hpp"
#include "tournament/ratings/sequential.hpp"

namespace arena::test {

struct SimulatedClass {
  std::size_t students = 0;
  double spread = 1000;  // in Elo; each class draws its strengths evenly from it
  int games = 2;         // of a pairing, in a set
  double form = 0;       // in Elo: how much a set's seeds and openings help or harm a bot in all its games
};

// All are means. Luck is the distance between two seeds' marks, as a part of the test's points.
struct RankLuck {
  double of_one_set = 0;
  double unflagged = 0;  // of the marks that the first seed does not flag
  double flagged_share = 0;
  double sets = 0;
};

struct SimulatedRanks {
  std::vector<double> after_one_set, marks, luck;
  std::int64_t sets = 0;
};

inline void play_round_robin(const SimulatedClass& kind, std::vector<double> strengths,
                             std::vector<Merit>& merits, Random& chance) {
  for (double& strength : strengths) strength += kind.form * std::normal_distribution<double>()(chance);
  for (std::size_t one = 0; one < kind.students; ++one) {
    merits[one].points.push_back(0);
    for (std::size_t another = 0; another < one; ++another) {
      std::bernoulli_distribution wins(1 / (1 + std::pow(10, (strengths[another] - strengths[one]) / 400)));
      for (int game = 0; game < kind.games; ++game) merits[wins(chance) ? one : another].points.back() += 1;
    }
  }
}

inline SimulatedRanks simulate_ranks(const SimulatedClass& kind, const std::vector<double>& strengths,
                                     Random& chance) {
  const auto credit = [](Neighbours bot) {
    return bot.above == 0 ? 1 : static_cast<double>(bot.below) / static_cast<double>(bot.above + bot.below);
  };
  const std::int64_t games = (std::ssize(strengths) - 1) * kind.games;
  std::vector<Merit> merits(kind.students);
  SimulatedRanks ranks;
  while (ranks.sets < most_sets_for_ranks(games) && !are_ranks_steady(ranks.luck, ranks.sets * games)) {
    play_round_robin(kind, strengths, merits, chance);
    ranks.marks.clear();
    for (const Neighbours bot : neighbours_of(merits)) ranks.marks.push_back(credit(bot));
    if (++ranks.sets == 1) {
      ranks.after_one_set = ranks.marks;
    } else {
      ranks.luck = luck_of_ranks(merits, credit);
    }
  }
  return ranks;
}

inline RankLuck simulate_rank_luck(const SimulatedClass& kind, int classes, Random& chance) {
  const double rows = static_cast<double>(kind.students) * classes;
  RankLuck seen;
  for (int number = 0; number < classes; ++number) {
    std::vector<double> strengths(kind.students);
    for (double& strength : strengths) strength = kind.spread * std::generate_canonical<double, 53>(chance);
    const SimulatedRanks one = simulate_ranks(kind, strengths, chance);
    const SimulatedRanks another = simulate_ranks(kind, strengths, chance);
    seen.sets += static_cast<double>(one.sets) / classes;
    for (std::size_t i = 0; i < kind.students; ++i) {
      seen.of_one_set += std::abs(one.after_one_set[i] - another.after_one_set[i]) / rows;
      if (one.luck[i] >= SequentialTest::most_luck) {
        seen.flagged_share += 1 / rows;
      } else {
        seen.unflagged += std::abs(one.marks[i] - another.marks[i]) / rows;
      }
    }
  }
  if (seen.unflagged > 0) seen.unflagged /= 1 - seen.flagged_share;
  return seen;
}

}  // namespace arena::test
