#include "grading/class_rank.hpp"

#include <fmt/core.h>
#include <arena/random.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/system/parallel.hpp"
#include "base/text/words.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

using Scores = std::vector<double>;

// Of one entrant's score in one pairing, from seed to seed.
double pairing_variance(const Database& database, Tournament tournament, std::size_t pairings,
                        const Sandbox& sandbox, int jobs, Duration budget) {
  constexpr std::size_t sample_size = 200;
  Random chance(tournament.seed);
  std::vector<PairingResult> sample;
  for_each_pairing(database, tournament, [&](const PairingResult& result) {
    if (chance() % pairings < sample_size) sample.push_back(result);
  });
  ++tournament.seed;
  TimeLedger ledger(tournament, budget);
  Scores squares(sample.size());
  std::atomic<std::size_t> next{0};
  run_workers(std::min(jobs, static_cast<int>(sample.size())), [&] {
    Launcher launcher(sandbox);
    for (std::size_t i = next++; i < sample.size(); i = next++) {
      const PairingResult again =
          play_pairing(tournament, sample[i].pairing, launcher, ledger, [](auto&&...) {});
      squares[i] = std::pow(again.tallies[0].score() - sample[i].tallies[0].score(), 2);
    }
  });
  // Both plays vary, so their difference has twice the variance.
  return std::reduce(squares.begin(), squares.end()) / 2 /
         static_cast<double>(std::max<std::size_t>(1, sample.size()));
}

// Part of the spread of the scores is noise already, so the bots' strengths lie closer together.
std::vector<Merit> without_noise(std::vector<Merit> merits, double noise_variance) {
  Scores scores;
  for (const Merit& merit : merits) {
    if (merit.score) scores.push_back(*merit.score);
  }
  const auto count = static_cast<double>(scores.size());
  const double mean = std::reduce(scores.begin(), scores.end()) / count;
  double variance = 0;
  for (const double score : scores) variance += (score - mean) * (score - mean) / (count - 1);
  const double kept = variance > noise_variance ? std::sqrt(1 - noise_variance / variance) : 0;
  for (Merit& merit : merits) {
    if (merit.score) merit.score = mean + kept * (*merit.score - mean);
  }
  return merits;
}

// Summed over the class, between simulated tournaments in which each score is its strength plus noise.
double change_of_marks(const std::vector<Merit>& strengths, double noise_variance,
                       const PointsOfRank& points) {
  constexpr int trials = 200;
  Random chance;
  std::normal_distribution<double> noise(0, std::sqrt(noise_variance));
  const auto simulate_marks = [&] {
    std::vector<Merit> merits = strengths;
    for (Merit& merit : merits) {
      if (merit.score) *merit.score += noise(chance);
    }
    Scores marks;
    for (const auto& [above, below] : neighbours_of(merits)) marks.push_back(points(above, below));
    return marks;
  };
  double change = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Scores one = simulate_marks();
    const Scores another = simulate_marks();
    for (std::size_t i = 0; i < one.size(); ++i)
      change += std::abs(one[i] - another[i]) * static_cast<double>(strengths[i].places.size());
  }
  return change / trials;
}

}  // namespace

std::optional<std::string> warning_of_luck(const RubricTest& test, const Database& database,
                                           const Tournament& tournament, const std::vector<Merit>& merits,
                                           const PointsOfRank& points, const Sandbox& sandbox, int jobs) {
  constexpr int more_games = 16;
  if (std::ranges::count_if(merits, [](const Merit& merit) { return merit.score.has_value(); }) < 2)
    return std::nullopt;
  std::size_t field = 0;
  for (const Merit& merit : merits) field += merit.places.size();
  const double variance =
      static_cast<double>(field - 1) *
      pairing_variance(database, tournament, field * (field - 1) / 2, sandbox, jobs, test.budget);
  if (variance == 0) return std::nullopt;
  const std::vector<Merit> strengths = without_noise(merits, variance);
  const auto mean_change = [&](double noise) {
    return change_of_marks(strengths, noise, points) / static_cast<double>(field);
  };
  const double as_played = mean_change(variance);
  if (as_played <= as_number(test.points) / 20) return std::nullopt;
  return fmt::format(
      "the marks for {} are partly luck: by an estimate from games played again, another seed "
      "would move a student's by about {:.1f} of the {} points on average. With `repeat: {}` in "
      "that test it would be about {:.1f}; no number of games can rank bots of equal strength.",
      text::in_quotes(test.name), as_played, format_points(test.points), more_games * test.ranking->repeat,
      mean_change(variance / more_games));
}

}  // namespace arena
