#include "tournament/run/cost.hpp"

#include <fmt/core.h>

#include <arena/random.hpp>
#include <cmath>

#include "base/text/words.hpp"
#include "referee/table.hpp"
#include "tournament/ratings/ratings.hpp"
#include "tournament/schedule.hpp"

namespace arena {
namespace {

// How many times as long as its next round the rest of a tournament is.
double rounds_ahead(const Tournament& tournament, const std::vector<PairingScore>& so_far, double pairings) {
  if (!tournament.is_in_rounds() || tournament.shard.count > 1) return 1;
  const Course course = tournament.format->course(tournament, so_far);
  if (tournament.format != knockout_format)
    return static_cast<double>(tournament.rounds + 1 - std::ssize(course.rounds));
  return 1 + static_cast<double>(course.rounds.back().size() - 1) / pairings;
}

}  // namespace

double usual_moves(const Tournament& tournament) {
  constexpr int games = 4;
  double moves = 0;
  for (int index = 0; index < games; ++index) {
    Random chance(tournament.seed + static_cast<std::uint64_t>(index));
    const Setup setup =
        tournament.setup(static_cast<std::int64_t>(chance() % tournament.rules->setup_count()));
    FunctionSeat both([&](const Call& call) { return tournament.game->random_answer(setup, call, chance); });
    moves += static_cast<double>(play_game(*tournament.game, setup, {{&both, &both}}).turns.size());
  }
  return moves / 2 / games;
}

RunCost estimate_cost(const Tournament& tournament, const std::vector<PairingScore>& so_far) {
  using Seconds = std::chrono::duration<double>;
  const double moves = usual_moves(tournament);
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
  std::string words =
      fmt::format("About {} to play. If every bot uses all its time, that takes {} on one core",
                  text::counted(games, "game"), text::rough_duration(processor_time));
  if (jobs > 1) words += fmt::format(", or {} on {}", text::rough_duration(processor_time / jobs), jobs);
  constexpr std::int64_t on_a_ladder = usual_ladder_rounds * ladder_pairings_in_a_round;
  const std::int64_t opponents = std::ssize(tournament.entrants) - 1;
  if (tournament.format != round_robin_format || opponents < 2 * on_a_ladder ||
      tournament.entrants.size() > rating_field_limit)
    return words + '.';
  return words + fmt::format(". With `format: ladder`, each entrant meets about {} others instead of {}.",
                             on_a_ladder, text::grouped(opponents));
}

}  // namespace arena
