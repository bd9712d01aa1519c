#include <cmath>

#include "referee/table.hpp"
#include "tournament/plans.hpp"
#include "tournament/schedule.hpp"

namespace arena {

std::vector<Tally> war_of_plans(const Tournament& tournament, int jobs) {
  std::vector<Tally> totals(tournament.entrants.size());
  // The challengers first, then the rest of the field.
  std::vector<const Plan*> plans;
  std::vector<std::size_t> owners;
  std::size_t challengers = 0;
  for (const bool challenger : {true, false}) {
    challengers = plans.size();
    for (std::size_t id = 0; id < totals.size(); ++id) {
      const Entrant& entrant = tournament.entrants[id];
      if (!entrant.is_plan() || entrant.withdrawn || entrant.challenger != challenger) continue;
      plans.push_back(&entrant.plan);
      owners.push_back(id);
    }
  }
  if (plans.size() < 2) return totals;

  const auto add = [&](std::size_t start, const std::vector<Tally>& tallies) {
    const std::int64_t games = tournament.games_per_pairing();
    for (const Tally& tally : tallies)
      totals[owners[start++]] += {tally.wins * games, tally.losses * games, tally.ties * games};
  };
  const bool all_meet = meet(tournament, Entrant(), Entrant());
  // A shard takes a block of the field. Where a plan meets all before it, later blocks are smaller.
  const auto block_edge = [&](int shards_before) {
    const double share = static_cast<double>(shards_before) / tournament.shard.count;
    const auto field = static_cast<double>(plans.size() - challengers);
    return challengers + static_cast<std::size_t>(std::lround(field * (all_meet ? std::sqrt(share) : share)));
  };
  const std::size_t start = block_edge(tournament.shard.index - 1);
  const Plans block = Plans(plans).subspan(start, block_edge(tournament.shard.index) - start);
  const Plans rivals = Plans(plans).first(all_meet ? start : challengers);
  const PlanRules& rules = *tournament.rules->plan_rules();
  if (all_meet) add(start, rules.war(block, jobs));
  if (!rivals.empty() && !block.empty()) {
    const auto [of_rivals, of_block] = rules.clash(rivals, block, jobs);
    add(0, of_rivals);
    add(start, of_block);
  }
  return totals;
}

FunctionSeat plan_seat(const Plan& plan) {
  return FunctionSeat([&plan](const Call&) { return Message{plan, {}}; });
}

std::optional<Result> result_of_plans(const Tournament& tournament, const Entrant& one,
                                      const Entrant& another) {
  if (!one.is_plan() || !another.is_plan() || !meet(tournament, one, another)) return std::nullopt;
  return tournament.rules->plan_rules()->fight(one.plan, another.plan);
}

std::optional<GameRecord> play_plans(const Tournament& tournament, const Pairing& pairing,
                                     const Setup& setup) {
  if (pairing.entrants.size() != 2) return std::nullopt;
  const Entrant& one = tournament.entrants[pairing.entrants[0]];
  const Entrant& another = tournament.entrants[pairing.entrants[1]];
  if (!result_of_plans(tournament, one, another)) return std::nullopt;
  FunctionSeat first = plan_seat(one.plan);
  FunctionSeat second = plan_seat(another.plan);
  return play_game(*tournament.game, setup, {{&first, &second}});
}

}  // namespace arena
