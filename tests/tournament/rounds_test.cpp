#include <doctest/doctest.h>
#include <fmt/core.h>

#include <arena/random.hpp>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "support/simulated_field.hpp"

using namespace arena;
using namespace arena::test;

namespace {

// Through the Schedule, as a run does.
Course played_out(const Tournament& tournament, const Strength& strength) {
  std::vector<PairingScore> scores;
  for (int round = 0; round < tournament.rounds; ++round) {
    for (const Pairing& pairing : play_some(tournament, strength, scores)) {
      const Pairing found = find_pairing(tournament, pairing.id).value();
      if (found.entrants != pairing.entrants || found.round != round) FAIL("the id names another pairing");
    }
  }
  CHECK(Schedule(tournament, scores).count_remaining() == 0);
  return tournament.format->course(tournament, scores);
}

std::int64_t lower_id_wins(std::size_t one, std::size_t another) { return one < another ? 2 : 0; }

void check_swiss(std::size_t size, int rounds, const Strength& strength) {
  INFO(size, " entrants in ", rounds, " rounds");
  const Course course = played_out(field_in_rounds(size, swiss_format, rounds), strength);
  REQUIRE(course.finished_rounds() == rounds);
  std::map<std::pair<std::size_t, std::size_t>, int> meetings;  // a bye is one with oneself
  std::vector<std::int64_t> scores(size);
  bool has_each_once = true;
  for (const Round& round : course.rounds) {
    std::set<std::size_t> seated;
    for (const Bout& bout : round) {
      seated.insert({bout.first, bout.second.value_or(bout.first)});
      ++meetings[std::minmax({bout.first, bout.second.value_or(bout.first)})];
      const auto points = bout.half_points.value_or(std::array<std::int64_t, 2>{1, 0});
      scores[bout.first] += points[0];
      scores[bout.second.value_or(bout.first)] += points[1];
    }
    has_each_once = has_each_once && seated.size() == size && round.size() == (size + 1) / 2;
  }
  CHECK(has_each_once);
  const int cycle = static_cast<int>(size + size % 2) - 1;
  std::vector<std::int64_t> tie_breaks(size);
  int most_meetings = 0;
  for (const auto& [pair, count] : meetings) {
    most_meetings = std::max(most_meetings, count);
    tie_breaks[pair.first] += count * scores[pair.second];
    if (pair.first != pair.second) tie_breaks[pair.second] += count * scores[pair.first];
  }
  CHECK(most_meetings == (rounds + cycle - 1) / cycle);
  CHECK(std::ranges::equal(course.placings, scores, {}, &Placing::merit));
  CHECK(std::ranges::equal(course.placings, tie_breaks, {}, &Placing::tie_break));
}

using Meetings = std::set<std::pair<std::size_t, std::size_t>>;

// By trying every way.
bool can_do_without_rematch(std::vector<std::size_t> field, const Meetings& met) {
  if (field.empty()) return true;
  const std::size_t last = field.back();
  field.pop_back();
  return std::ranges::any_of(field, [&](std::size_t opponent) {
    std::vector<std::size_t> rest = field;
    std::erase(rest, opponent);
    return !met.contains(std::minmax(last, opponent)) && can_do_without_rematch(rest, met);
  });
}

// How often someone with a lower score, and no bye so far, could have had a round's bye.
int wrong_byes(const Course& course, std::size_t size) {
  int wrong = 0;
  Meetings met;  // a bye is one with oneself
  std::vector<std::int64_t> scores(size);
  for (const Round& round : course.rounds) {
    const std::size_t resting =
        std::ranges::find_if(round, [](const Bout& bout) { return !bout.second; })->first;
    for (std::size_t id = 0; id < size; ++id) {
      std::vector<std::size_t> others(size);
      std::iota(others.begin(), others.end(), 0);
      std::erase(others, id);
      if (scores[id] < scores[resting] && !met.contains({id, id}) && can_do_without_rematch(others, met))
        ++wrong;
    }
    for (const Bout& bout : round) {
      met.insert(std::minmax({bout.first, bout.second.value_or(bout.first)}));
      const auto points = bout.half_points.value_or(std::array<std::int64_t, 2>{1, 0});
      scores[bout.first] += points[0];
      scores[bout.second.value_or(bout.first)] += points[1];
    }
  }
  return wrong;
}

}  // namespace

TEST_CASE("a Swiss seats everyone once a round, and has no rematch or second bye before all have met") {
  Random random(16);
  const Strength by_chance = [&](std::size_t, std::size_t) { return random.between(0, 2); };
  for (std::size_t size = 2; size <= 100; ++size) {
    const auto half = static_cast<int>(size + 1) / 2;
    check_swiss(size, usual_swiss_rounds(size), by_chance);
    check_swiss(size, usual_swiss_rounds(size), lower_id_wins);
    check_swiss(size, half, size % 3 == 0 ? by_chance : lower_id_wins);
    for (int rounds = 1; size <= 16 && rounds <= 4 * half; ++rounds) check_swiss(size, rounds, by_chance);
  }
}

TEST_CASE("a Swiss gives the bye to the lowest who has had none, unless that forces a rematch") {
  Random random(18);
  const Strength by_chance = [&](std::size_t, std::size_t) { return random.between(0, 2); };
  for (std::size_t size = 3; size <= 9; size += 2) {
    for (int rounds = 2; rounds <= static_cast<int>(size); ++rounds) {
      INFO(size, " entrants in ", rounds, " rounds");
      Tournament tournament = field_in_rounds(size, swiss_format, rounds);
      int wrong = 0;
      for (tournament.seed = 0; tournament.seed < 200; ++tournament.seed)
        wrong += wrong_byes(played_out(tournament, by_chance), size);
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("a Swiss pairs winners with winners, whatever the order of the config") {
  Tournament tournament = field_in_rounds(64, swiss_format, 6);
  const Course course = played_out(tournament, lower_id_wins);
  CHECK(course.placings[0].merit == 12);
  CHECK(std::ranges::count(course.placings, 12, &Placing::merit) == 1);
  CHECK(std::ranges::count(course.placings, 10, &Placing::merit) == 6);

  std::ranges::reverse(tournament.entrants);
  const Course reversed =
      played_out(tournament, [](std::size_t a, std::size_t b) { return lower_id_wins(b, a); });
  for (std::size_t id = 0; id < 64; ++id)
    CHECK(reversed.placings[63 - id].tie_break == course.placings[id].tie_break);
}

// docs/reference/formats.md has these figures.
TEST_CASE("a Swiss of 1,000 comes near the round robin's order") {
  constexpr std::size_t size = 1000;
  CHECK(usual_swiss_rounds(size) == 12);
  for (const auto& [games, least_correlation] : {std::pair{1, 0.8}, {20, 0.95}, {80, 0.97}}) {
    Random random(static_cast<std::uint64_t>(games));
    std::vector<double> elos(size);
    for (double& elo : elos) elo = random.between(0, 1000);
    const Strength strength = by_elo(elos, games, random);
    std::vector<std::int64_t> round_robin(size);
    for (std::size_t one = 0; one < size; ++one) {
      for (std::size_t another = 0; another < one; ++another) {
        const std::int64_t half_points = strength(one, another);
        round_robin[one] += half_points;
        round_robin[another] += std::int64_t{2} * games - half_points;
      }
    }
    const Course course = played_out(field_in_rounds(size, swiss_format, 12, games), strength);
    const auto truth = places_by(size, [&](std::size_t id) { return round_robin[id]; });
    const auto swiss = places_by(size, [&](std::size_t id) {
      return std::pair(course.placings[id].merit, course.placings[id].tie_break);
    });
    double distance = 0;
    int best_found = 0;
    for (std::size_t id = 0; id < size; ++id) {
      distance += std::abs(truth[id] - swiss[id]);
      best_found += truth[id] < 100 && swiss[id] < 100 ? 1 : 0;
    }
    const double correlation = rank_correlation(truth, swiss);
    fmt::print("Swiss, {} games a pairing: correlation {:.3f}, {:.0f} places off, {} of the best 100\n",
               games, correlation, distance / size, best_found);
    CHECK(correlation > least_correlation);
  }
}

TEST_CASE("a knockout of any size has one winner, byes for the best seeds, and ties for the better") {
  Random random(17);
  for (std::size_t size = 2; size <= 100; ++size) {
    INFO(size);
    const Tournament tournament = field_in_rounds(size, knockout_format, knockout_rounds(size));
    const Course level = played_out(tournament, [](std::size_t, std::size_t) { return 1; });
    for (std::size_t id = 0; id < size; ++id)
      CHECK(level.placings[id].merit == tournament.rounds - (id == 0 ? 0 : knockout_rounds(id + 1)));

    const Course course =
        played_out(tournament, [&](std::size_t, std::size_t) { return random.between(0, 2); });
    REQUIRE(course.finished_rounds() == tournament.rounds);
    std::set<std::size_t> out;
    const std::size_t byes = (std::size_t{1} << tournament.rounds) - size;
    for (const Round& round : course.rounds) {
      for (const Bout& bout : round) {
        CHECK(!bout.second == (&round == course.rounds.data() && bout.first < byes));
        if (!bout.second || !bout.half_points) continue;
        CHECK((!out.contains(bout.first) && !out.contains(*bout.second) && bout.first < *bout.second));
        out.insert((*bout.half_points)[0] >= (*bout.half_points)[1] ? *bout.second : bout.first);
      }
    }
    CHECK(out.size() == size - 1);
    CHECK(!out.contains(knockout_winner(course.rounds.back().at(0))));
  }
}

TEST_CASE("the rounds of a stored Swiss never change") {
  std::string opponents;
  for (const int rounds : {4, 8}) {
    Tournament stored = field_in_rounds(9, swiss_format, rounds);
    stored.gives_lowest_the_bye = false;
    for (const Round& round : played_out(stored, lower_id_wins).rounds) {
      for (const Bout& bout : round) opponents += fmt::format("{}{}", bout.first, bout.second.value_or(9));
      opponents += ' ';
    }
  }
  CHECK(opponents ==
        "0987165324 4971320865 8921037546 6910254783 8970146253 7918605432 5936214708 1967583024 3925460187 "
        "4902837516 6951372840 2943058671 ");
}
