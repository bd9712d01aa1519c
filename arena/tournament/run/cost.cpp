#include "tournament/run/cost.hpp"

#include <fmt/core.h>

#include <arena/random.hpp>
#include <cmath>

#include "base/text/words.hpp"
#include "referee/table.hpp"
#include "tournament/formats/rounds.hpp"
#include "tournament/ratings/ratings.hpp"
#include "tournament/schedule.hpp"

namespace arena {
namespace {

// How many times as long as its next round the rest of a tournament is.
double rounds_ahead(const Tournament& tournament, const std::vector<PairingScore>& so_far, double pairings) {
  if (!tournament.is_in_rounds() || tournament.shard.count > 1) return 1;
  const Course course = tournament.format->course(tournament, so_far);
  if (tournament.format == knockout_format)
    return 1 + static_cast<double>(course.rounds.back().size() - 1) / pairings;
  const auto finished = static_cast<double>(course.rounds.size() - 1);
  if (tournament.format != ladder_format) return tournament.rounds - finished;
  // The last round of a small ladder is short.
  const double all = std::min<double>(
      tournament.rounds, static_cast<double>(field_of(tournament).size() - 1) / ladder_pairings_in_a_round);
  return std::max(1.0, all - finished);
}

// Of one side. Bots that think play longer games than most random ones are.
double moves_in_a_long_game(const Tournament& tournament) {
  constexpr int games = 10;
  Random chance(tournament.seed);
  std::size_t turns = 0;
  for (int index = 0; index < games; ++index) {
    const Setup setup =
        tournament.setup(static_cast<std::int64_t>(chance() % tournament.rules->setup_count()));
    FunctionSeat both([&](const Call& call) { return tournament.game->random_answer(setup, call, chance); });
    turns = std::max(turns, play_game(*tournament.game, setup, {{&both, &both}}).turns.size());
  }
  return static_cast<double>(turns) / static_cast<double>(tournament.sides());
}

}  // namespace

RunCost estimate_cost(const Tournament& tournament, const std::vector<PairingScore>& so_far) {
  using Seconds = std::chrono::duration<double>;
  const double moves = moves_in_a_long_game(tournament);
  const auto games = static_cast<double>(tournament.games_per_pairing());
  double pairings = 0;
  Seconds time{};
  for (Schedule schedule(tournament, so_far); const std::optional<Pairing> pairing = schedule.next();
       ++pairings) {
    for (const std::size_t id : pairing->entrants) {
      if (tournament.entrants[id].is_plan() || tournament.entrants[id].standing_fault() != nullptr) continue;
      const Limits& limits = tournament.limits_of(id);
      time += std::min<Seconds>(games * limits.longest_game(moves), limits.pairing.value_or(Duration::max()));
    }
  }
  if (pairings == 0) return {};
  const double rounds = rounds_ahead(tournament, so_far, pairings);
  return {std::llround(pairings * rounds * games), std::chrono::duration_cast<Duration>(std::min<Seconds>(
                                                       time * rounds, std::chrono::hours(1'000'000)))};
}

std::string RunCost::in_words(const Tournament& tournament, int jobs) const {
  if (!tournament.has_bots()) return "Fixed plans use no clock, so their games take next to no time.";
  std::string words = fmt::format(
      "About {} to play{}. If every bot uses all its time, that takes {} on one core",
      text::counted(games, "game"), tournament.format == knockout_format ? ", and any play-offs" : "",
      text::rough_duration(processor_time));
  if (jobs > 1) words += fmt::format(", or {} on {}", text::rough_duration(processor_time / jobs), jobs);
  constexpr std::int64_t on_a_ladder = std::int64_t{usual_ladder_rounds} * ladder_pairings_in_a_round;
  const std::int64_t opponents = std::ssize(tournament.entrants) - 1;
  if (tournament.format != round_robin_format || opponents < 2 * on_a_ladder ||
      tournament.entrants.size() > rating_field_limit)
    return words + '.';
  return words + fmt::format(". With `format: ladder`, each entrant meets about {} others instead of {}.",
                             on_a_ladder, text::grouped(opponents));
}

}  // namespace arena
