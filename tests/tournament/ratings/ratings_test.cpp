#include "tournament/ratings/ratings.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <arena/random.hpp>
#include <cmath>

namespace arena {
namespace {

// Evenly spread over `range`, with mean 0.
std::vector<double> true_ratings(std::uint32_t entrants, double range) {
  std::vector<double> ratings;
  ratings.reserve(entrants);
  for (std::uint32_t i = 0; i < entrants; ++i) ratings.push_back(range * (i / (entrants - 1.0) - 0.5));
  return ratings;
}

// The first `challengers` meet all the others. Every `steady`th entrant is deterministic, so two of them
// repeat one game. Some games, more of them between the weak, are lost by both.
std::vector<Evidence> simulate(const std::vector<double>& truth, std::uint32_t challengers, int repeats,
                               Random& random, std::uint32_t steady = 0, double odds_of_both_losing = 0) {
  std::vector<Evidence> evidence;
  for (std::uint32_t first = 0; first < challengers; ++first) {
    for (std::uint32_t second = first + 1; second < truth.size(); ++second) {
      const double one = std::pow(10, truth[first] / 400);
      const double all = one + std::pow(10, truth[second] / 400) + odds_of_both_losing;
      const int games = steady > 0 && first % steady == 0 && second % steady == 0 ? 1 : repeats;
      Evidence played{first, second, 0, static_cast<double>(games)};
      for (int game = 0; game < games; ++game) {
        const double drawn = static_cast<double>(random()) / 0x1p64 * all;
        played.first_points += drawn < one ? 1 : 0;
        played.both_lost += drawn > all - odds_of_both_losing ? 1 : 0;
      }
      evidence.push_back(played);
    }
  }
  return evidence;
}

TEST_CASE("three wins in four are 191 Elo, give or take the binomial error") {
  const std::vector<Rating> ratings = rate(2, {{0, 1, 7500, 10'000}});
  const double error = 400 / std::log(10) / std::sqrt(10'000 * 0.75 * 0.25);
  CHECK(ratings[0].elo - ratings[1].elo == doctest::Approx(400 * std::log10(3)).epsilon(0.001));
  CHECK(ratings[0].high - ratings[0].low == doctest::Approx(1.96 * error).epsilon(0.001));
}

TEST_CASE("ratings stay finite and centred on thin or lopsided evidence") {
  const std::vector<std::vector<Evidence>> cases{{},
                                                 {{0, 1, 10, 10}},
                                                 {{0, 1, 1, 1}},
                                                 {{0, 1, 1e9, 1e9}, {1, 2, 1e9, 1e9}},
                                                 {{0, 1, 3, 4}, {2, 3, 0, 0.5}},
                                                 {{0, 1, 0, 0}}};
  for (const std::vector<Evidence>& evidence : cases) {
    double sum = 0;
    for (const Rating& rating : rate(4, evidence)) {
      CHECK((-10'000 < rating.low && rating.low < rating.elo && rating.elo < rating.high &&
             rating.high < 10'000));
      sum += rating.elo;
    }
    CHECK(std::abs(sum) < 0.01);
  }
  CHECK(rate(0, {}).empty());
  CHECK(rate(1, {}).at(0).elo == 0);
}

TEST_CASE("ten wins set two bots apart, but one win or ten ties do not") {
  CHECK(rate(2, {{0, 1, 10, 10}})[0].low > 0);
  CHECK(rate(2, {{0, 1, 1, 1}})[0].low < 0);
  CHECK(rate(2, {{0, 1, 5, 10}})[0].elo == 0);
}

TEST_CASE("ratings do not depend on the order of the evidence") {
  Random random(1);
  std::vector<Evidence> evidence = simulate(true_ratings(70, 900), 70, 3, random);
  const std::vector<Rating> before = rate(70, evidence);
  std::shuffle(evidence.begin(), evidence.end(), random);
  evidence[0] = {evidence[0].second, evidence[0].first, 3 - evidence[0].first_points, 3};
  CHECK(std::ranges::equal(before, rate(70, evidence), [](const Rating& one, const Rating& another) {
    return one.elo == another.elo && one.low == another.low && one.high == another.high;
  }));
}

TEST_CASE("in a round robin a higher score has a higher rating, however many games were distinct") {
  Random random(7);
  for (int round = 0; round < 500; ++round) {
    const auto entrants = static_cast<std::uint32_t>(random.between(2, 12));
    const int repeats = 1 << random.between(0, 12);
    const bool may_both_lose = random.between(0, 1) == 0;
    std::vector<Evidence> evidence;
    std::vector<double> scores(entrants);
    for (std::uint32_t second = 0; second < entrants; ++second) {
      for (std::uint32_t first = 0; first < second; ++first) {
        const int games = random.between(0, 1) == 0 ? 1 : repeats;
        const int both_lost = may_both_lose && random.between(0, 2) == 0 ? random.between(0, games) : 0;
        const double points = random.between(0, 2 * (games - both_lost)) / 2.0;
        evidence.push_back(
            {first, second, points, static_cast<double>(games), static_cast<double>(both_lost)});
        scores[first] += points / games;
        scores[second] += (games - both_lost - points) / games;
      }
    }
    const std::vector<Rating> ratings = rate(entrants, evidence);
    int disagreements = 0;
    for (const Evidence& pair : evidence) {
      const double lead = ratings[pair.first].elo - ratings[pair.second].elo;
      const double score_lead = scores[pair.first] - scores[pair.second];
      disagreements += (score_lead == 0 ? lead == 0 : lead * score_lead > 0) ? 0 : 1;
    }
    CHECK_MESSAGE(disagreements == 0, "round ", round);
  }
}

TEST_CASE("a pairing of one repeated game widens its entrants' intervals, and not the others'") {
  const std::vector<Rating> ratings = rate(
      4, {{0, 1, 0.5, 1}, {0, 2, 15, 30}, {0, 3, 15, 30}, {1, 2, 15, 30}, {1, 3, 15, 30}, {2, 3, 15, 30}});
  CHECK(ratings[0].elo == 0);
  CHECK(ratings[0].high > 2 * ratings[2].high);
}

TEST_CASE("about 95% of intervals hold the true rating") {
  struct Design {
    std::uint32_t entrants, challengers;
    int games;
    double range;
    std::uint32_t steady = 0;
    double odds_of_both_losing = 0;
  };
  for (const Design design : {Design{2, 2, 100, 100},
                              {2, 2, 10, 200},
                              {8, 8, 10, 600},
                              {8, 8, 100, 2000},
                              {30, 2, 20, 400},
                              {150, 150, 1, 1200},
                              {5, 5, 30, 400, 2},
                              {8, 8, 10, 600, 2},
                              {30, 30, 30, 600, 2},
                              {30, 30, 100, 600, 8},
                              {8, 8, 10, 600, 0, 0.3}}) {
    Random random(design.entrants);
    double intervals = 0;
    double hits = 0;
    while (intervals < 6000) {
      // Ten games have only eleven results, so at any one true rating the coverage moves in coarse steps.
      const std::vector<double> truth =
          true_ratings(design.entrants, design.range * random.between(50, 150) / 100);
      const std::vector<Rating> ratings =
          rate(truth.size(), simulate(truth, design.challengers, design.games, random, design.steady,
                                      design.odds_of_both_losing));
      for (std::size_t i = 0; i < truth.size(); ++i, ++intervals)
        hits += ratings[i].low <= truth[i] && truth[i] <= ratings[i].high ? 1 : 0;
    }
    INFO(design.entrants, " entrants, ", design.games, " games a pairing, steady ", design.steady);
    CHECK(hits / intervals >= 0.93);
    CHECK(hits / intervals <= 0.98);
  }
}

}  // namespace
}  // namespace arena
