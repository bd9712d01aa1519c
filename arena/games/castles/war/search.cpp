// Many walkers take random steps, and tolerate ever smaller losses on the way. They move in step, so that
// the war kernel scores them all at once.
#include <algorithm>
#include <arena/random.hpp>
#include <bit>
#include <numeric>

#include "base/system/parallel.hpp"
#include "games/castles/war/war.hpp"

namespace arena::castles {
namespace {

using Field = std::span<const Plan* const>;

constexpr std::size_t island_count = 4;

// A field that is too large to meet at every step is stood in for by a random sample.
std::vector<const Plan*> sample_of(Field field, std::size_t castle_count, Random& random) {
  const std::size_t size = std::min({field.size(), std::size_t{8192}, 500'000 / castle_count + 1});
  std::vector<const Plan*> sample(field.begin(), field.end());
  for (std::size_t i = 0; i < size; ++i) std::swap(sample[i], sample[i + random() % (sample.size() - i)]);
  sample.resize(size);
  return sample;
}

// Of one island.
struct Effort {
  std::int64_t walkers, steps;
};

// About the same work for any rules, counted in castles fought over in the narrowest lanes.
Effort effort_for(const castles::Battle& rules, std::int64_t rivals, std::int64_t work) {
  const std::int64_t work_per_castle = work / (std::ssize(rules.values) + 4);
  const std::int64_t points = std::accumulate(rules.values.begin(), rules.values.end(), std::int64_t{0});
  // Large armies must be ranked at every step, and like large values they need wider lanes.
  const bool large_army = rules.soldiers > 255;
  const std::int64_t per_plan = large_army ? 4000 : 200;
  const std::int64_t lane_cost =
      large_army || points > INT16_MAX ? 6 : 1 + static_cast<int>(points > INT8_MAX);
  const std::int64_t per_walker = lane_cost * (rivals + 1500) + per_plan;
  const std::int64_t walkers = std::clamp<std::int64_t>(work_per_castle / per_walker / 1000, 16, 512);
  return {walkers, std::min(work_per_castle / (walkers * per_walker + rivals * per_plan), 100 * rivals)};
}

std::vector<Tally> tallies_against(const std::vector<int>& values, const std::vector<Plan>& plans,
                                   Field field, int jobs) {
  std::vector<const Plan*> pointers;
  pointers.reserve(plans.size());
  for (const Plan& plan : plans) pointers.push_back(&plan);
  return std::move(clash(values, pointers, field, jobs)[0]);
}

std::vector<std::size_t> best_first(const std::vector<Tally>& tallies) {
  std::vector<std::size_t> order(tallies.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t one, std::size_t another) {
    return tallies[one].half_points() > tallies[another].half_points();
  });
  return order;
}

// Changes a legal plan into a nearby legal plan.
void wander(Plan& plan, Field field, Random& random) {
  const auto any_castle = [&] { return static_cast<std::uint32_t>(random()) * plan.size() >> 32U; };
  const auto move = [&](std::size_t from, std::size_t to, int wanted) {
    const int moved = std::min(wanted, plan[from]);
    plan[from] -= moved;
    plan[to] += moved;
  };
  const std::size_t castle = any_castle();
  const std::size_t partner = any_castle();
  const int kind = random.between(0, 7);
  if (kind == 0) {
    std::swap(plan[castle], plan[partner]);
  } else if (kind <= 2) {
    // Just outbid some rival at one castle, and settle the difference elsewhere.
    const int aim = (*field[random() % field.size()])[castle] + 1;
    move(castle, partner, std::max(0, plan[castle] - aim));
    for (int tries = 0; tries < 4 && plan[castle] < aim; ++tries)
      move(any_castle(), castle, aim - plan[castle]);
  } else {
    // Small transfers are as likely as large ones, whatever the size of the army.
    const auto scale = static_cast<int>(std::bit_width(static_cast<unsigned>(plan[castle])));
    move(castle, partner, random.between(1, 1 << random.between(0, std::min(scale - 1, 30))));
    if (kind == 7) {
      const std::size_t third = any_castle();
      move(third, any_castle(), 1);
    }
  }
}

// Gives the best plan that each walker met.
std::vector<Plan> anneal(const std::vector<int>& values, std::vector<Plan> walkers, Field field,
                         std::int64_t steps, std::uint64_t seed) {
  Random random(seed);
  std::vector<Tally> tallies = tallies_against(values, walkers, field, 1);
  std::vector<Plan> best = walkers;
  std::vector<Tally> best_tallies = tallies;
  std::vector<Plan> tried;
  for (std::int64_t step = 1; step <= steps; ++step) {
    tried = walkers;
    for (Plan& plan : tried) wander(plan, field, random);
    const std::vector<Tally> results = tallies_against(values, tried, field, 1);
    const auto tolerance = static_cast<int>((std::ssize(field) / 16 + 2) * (steps - step) / steps);
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      if (results[i].half_points() + random.between(0, tolerance) < tallies[i].half_points()) continue;
      std::swap(walkers[i], tried[i]);
      tallies[i] = results[i];
      if (tallies[i].half_points() <= best_tallies[i].half_points()) continue;
      best[i] = walkers[i];
      best_tallies[i] = tallies[i];
    }
    // Now and then the worst walkers join the best.
    if (step % (steps / 16 + 1) != 0) continue;
    const std::vector<std::size_t> order = best_first(tallies);
    for (std::size_t i = 0; i < order.size() / 8; ++i) {
      walkers[order[order.size() - 1 - i]] = walkers[order[i]];
      tallies[order[order.size() - 1 - i]] = tallies[order[i]];
    }
  }
  return best;
}

}  // namespace

SearchResult search_plan(const castles::Battle& rules, Field field, std::uint64_t seed, int jobs,
                         std::int64_t work) {
  const std::size_t castle_count = rules.values.size();
  if (field.empty()) {
    Plan plan(castle_count);
    plan.back() = rules.soldiers;
    return {plan, {}};
  }
  Random random(seed);
  const std::vector<const Plan*> sample = sample_of(field, castle_count, random);
  const std::vector<std::size_t> ranking = best_first(war(rules.values, sample, jobs));

  const Effort effort = effort_for(rules, std::ssize(sample), work);
  std::vector<std::vector<Plan>> islands(island_count);
  const std::uint64_t first_seed = random();
  parallel_for(island_count, jobs, [&](std::size_t island) {
    std::vector<Plan> walkers;
    for (std::size_t place = island; std::ssize(walkers) < effort.walkers; place += island_count) {
      walkers.push_back(*sample[ranking[place % ranking.size()]]);
    }
    islands[island] = anneal(rules.values, std::move(walkers), sample, effort.steps, first_seed + island);
  });

  std::vector<Plan> finalists;
  for (const std::vector<Plan>& found : islands) {
    const std::vector<std::size_t> order = best_first(tallies_against(rules.values, found, sample, 1));
    for (std::size_t place = 0; place < order.size() / 8; ++place) finalists.push_back(found[order[place]]);
  }
  const std::vector<Tally> tallies = tallies_against(rules.values, finalists, field, jobs);
  const std::size_t winner = best_first(tallies).front();
  return {finalists[winner], tallies[winner]};
}

}  // namespace arena::castles
