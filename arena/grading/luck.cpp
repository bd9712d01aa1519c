#include "grading/luck.hpp"

#include <arena/random.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <random>
#include <utility>

#include "referee/record.hpp"
#include "tournament/ratings/sequential.hpp"

namespace arena {
namespace {

constexpr double no_score = -std::numeric_limits<double>::infinity();

// The points of one of its bots.
double points_of(const Merit& merit, double points) { return points / static_cast<double>(merit.bots); }

double total_of(const Merit& merit) {
  if (merit.points.empty()) return no_score;
  return points_of(merit, std::accumulate(merit.points.begin(), merit.points.end(), 0.0));
}

std::vector<Neighbours> neighbours_by(const Scores& totals, const std::vector<Merit>& merits) {
  Scores all;
  for (std::size_t i = 0; i < merits.size(); ++i)
    all.insert(all.end(), static_cast<std::size_t>(merits[i].bots), totals[i]);
  std::sort(all.begin(), all.end());
  std::vector<Neighbours> neighbours;
  neighbours.reserve(merits.size());
  for (const double total : totals) {
    const auto [first, end] = std::equal_range(all.begin(), all.end(), total);
    neighbours.push_back({all.end() - end, first - all.begin()});
  }
  return neighbours;
}

// Merits that have scored alike in every set play alike, so any luck comes to them all.
struct Alike {
  std::vector<std::size_t> merits;
  double deviation = 0;  // of their total, from seed to seed
};

// A bot's games in a set share their seeds and openings, so only whole sets are independent.
std::vector<Alike> spreads_of(const std::vector<Merit>& merits, double step) {
  // A few sets tell little of one bot's variance, so the class's counts for so many more.
  constexpr double borrowed_sets = 4;
  // For a rare result that has not shown yet.
  const double unseen_variance = 2 * step * step;

  std::map<Scores, Alike> by_scores;
  for (std::size_t i = 0; i < merits.size(); ++i) {
    Scores scores;
    for (const double in_set : merits[i].points) scores.push_back(points_of(merits[i], in_set));
    if (!scores.empty()) by_scores[scores].merits.push_back(i);
  }
  const auto squares = [](const Scores& scores) {
    const double mean = std::reduce(scores.begin(), scores.end()) / static_cast<double>(scores.size());
    double sum = 0;
    for (const double score : scores) sum += (score - mean) * (score - mean);
    return sum;
  };
  double all_squares = 0;
  double freedom = 0;
  for (const auto& [scores, alike] : by_scores) {
    all_squares += squares(scores);
    freedom += static_cast<double>(scores.size() - 1);
  }
  // Makes up for stopping when the sets look steady. Among few bots, one's luck is also another's bad luck.
  // The numbers were chosen by simulation.
  const double caution = 1.15 + 3 / freedom + 4 / std::pow(static_cast<double>(by_scores.size()), 2);
  std::vector<Alike> spreads;
  for (auto& [scores, alike] : by_scores) {
    const auto sets = static_cast<double>(scores.size());
    const double variance =
        (squares(scores) + borrowed_sets * all_squares / freedom) / (sets - 1 + borrowed_sets);
    alike.deviation = caution * std::sqrt(sets * variance + unseen_variance);
    spreads.push_back(std::move(alike));
  }
  return spreads;
}

}  // namespace

std::vector<Neighbours> neighbours_of(const std::vector<Merit>& merits) {
  Scores totals(merits.size());
  std::ranges::transform(merits, totals.begin(), total_of);
  return neighbours_by(totals, merits);
}

std::vector<double> luck_of_ranks(const std::vector<Merit>& merits,
                                  const std::function<double(Neighbours)>& credit, double step) {
  constexpr int trials = 400;
  const std::vector<Alike> spreads = spreads_of(merits, step);
  Scores totals(merits.size());
  std::ranges::transform(merits, totals.begin(), total_of);
  Random chance;
  std::normal_distribution<double> noise;
  Scores luck(merits.size());
  Scores last(merits.size());
  for (int trial = 0; trial <= trials; ++trial) {
    Scores simulated = totals;
    for (const Alike& alike : spreads) {
      const double change = alike.deviation * noise(chance);
      for (const std::size_t i : alike.merits) simulated[i] += change;
    }
    const std::vector<Neighbours> neighbours = neighbours_by(simulated, merits);
    for (std::size_t i = 0; i < merits.size(); ++i) {
      const double mark = totals[i] == no_score ? 0 : credit(neighbours[i]);
      if (trial > 0) luck[i] += std::abs(mark - last[i]) / trials;
      last[i] = mark;
    }
  }
  return luck;
}

// In fewer games, bots may well score alike by chance.
bool are_ranks_steady(const std::vector<double>& luck, std::int64_t games) {
  return !luck.empty() && std::ranges::max(luck) < SequentialTest::most_luck &&
         std::cmp_greater_equal(games, SequentialTest::fewest_trials_for_credit);
}

std::int64_t most_sets_for_ranks(std::int64_t games) {
  constexpr std::int64_t enough_games = 2000;
  return games < 1 ? 1 : std::clamp<std::int64_t>((enough_games + games - 1) / games, 4, 50);
}

}  // namespace arena
