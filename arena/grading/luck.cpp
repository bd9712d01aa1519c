#include "grading/class_rank.hpp"

#include <fmt/core.h>
#include <arena/random.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/system/parallel.hpp"
#include "base/terminal/console.hpp"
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
Scores without_noise(Scores scores, double noise_variance) {
  const auto count = static_cast<double>(scores.size());
  const double mean = std::reduce(scores.begin(), scores.end()) / count;
  double variance = 0;
  for (const double score : scores) variance += (score - mean) * (score - mean) / (count - 1);
  const double kept = variance > noise_variance ? std::sqrt(1 - noise_variance / variance) : 0;
  for (double& score : scores) score = mean + kept * (score - mean);
  return scores;
}

// Between simulated tournaments in which each score is its strength plus noise.
double mean_change(const Scores& strengths, double noise_variance,
                   const std::function<double(std::int64_t)>& points) {
  constexpr int trials = 200;
  Random chance;
  std::normal_distribution<double> noise(0, std::sqrt(noise_variance));
  const auto simulate_marks = [&] {
    Scores scores = strengths;
    for (double& score : scores) score += noise(chance);
    Scores best_first = scores;
    std::ranges::sort(best_first, std::greater());
    for (double& score : scores)
      score = points(1 + (std::ranges::lower_bound(best_first, score, std::greater()) - best_first.begin()));
    return scores;
  };
  double change = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Scores one = simulate_marks();
    const Scores another = simulate_marks();
    for (std::size_t i = 0; i < one.size(); ++i) change += std::abs(one[i] - another[i]);
  }
  return change / trials / static_cast<double>(strengths.size());
}

}  // namespace

void warn_of_luck(const RubricTest& test, const Database& database, const Tournament& tournament,
                  const std::vector<Standing>& standings,
                  const std::function<double(std::int64_t rank)>& points, const Sandbox& sandbox, int jobs) {
  constexpr int more_games = 16;
  if (standings.size() < 2) return;
  const std::size_t opponents = standings.size() - 1;
  const double variance =
      static_cast<double>(opponents) *
      pairing_variance(database, tournament, standings.size() * opponents / 2, sandbox, jobs, test.budget);
  if (variance == 0) return;
  Scores scores(standings.size());
  std::ranges::transform(standings, scores.begin(),
                         [](const Standing& standing) { return standing.tally.score(); });
  const Scores strengths = without_noise(scores, variance);
  const double as_played = mean_change(strengths, variance, points);
  if (as_played <= as_number(test.points) / 20) return;
  console::warn(fmt::format(
      "the marks for {} are partly luck: by an estimate from games played again, another seed would move a "
      "student's by about {:.1f} of the {} points on average. With `repeat: {}` in that test it would be "
      "about {:.1f}; no number of games can rank bots of equal strength.",
      text::in_quotes(test.name), as_played, format_points(test.points), more_games * test.ranking->repeat,
      mean_change(strengths, variance / more_games, points)));
}

}  // namespace arena
