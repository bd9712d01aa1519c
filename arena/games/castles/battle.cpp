#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/text/words.hpp"
#include "games/castles/game.hpp"
#include "games/castles/plan_files/plan_file.hpp"
#include "games/castles/war/war.hpp"

namespace arena::castles {
namespace {

// The most that a bot's Battle::history holds at once, as malloc counts. Its vector doubles as it grows.
std::int64_t history_bytes(const Battle& battle) {
  const std::int64_t rounds = battle.rounds - 1;
  const std::int64_t per_round =
      2 * std::max<std::int64_t>(32, (4 * std::ssize(battle.values) + 23) / 16 * 16);
  const auto room = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(rounds)));
  constexpr std::int64_t slot = sizeof(Round);
  return room * slot + std::max(rounds * per_round, room / 2 * (per_round + slot));
}

class BattleRules : public Rules, public PlanRules {
 public:
  explicit BattleRules(Battle battle) : battle_(std::move(battle)) {}

  std::size_t setup_count() const override { return 1; }
  Setup setup(std::size_t /*index*/) const override { return setup_of(battle_); }
  const PlanRules* plan_rules() const override { return this; }
  // Soldiers are stored as text; this counts an even spread.
  Demands demands() const override {
    const auto digits = std::ssize(std::to_string(battle_.soldiers / std::ssize(battle_.values)));
    const std::int64_t per_move = std::ssize(battle_.values) * (digits + 1) + 4;
    const double calls = battle_.rounds;
    return {calls, 2 * calls * static_cast<double>(per_move), history_bytes(battle_)};
  }
  Json settings() const override {
    return {{"values", battle_.values}, {"soldiers", battle_.soldiers}, {"rounds", battle_.rounds}};
  }

  std::string why_illegal(const Plan& plan) const override { return castles::why_illegal(battle_, plan); }
  PlanFile read_plans(const fs::path& file, const std::optional<config::Value>& columns) const override {
    return castles::read_plan_file(file, battle_, columns);
  }

  // Two plans fight the same battle every round, so one battle decides their game.
  Result fight(const Plan& first, const Plan& second) const override {
    const long long lead = margin(battle_.values, first, second);
    return lead == 0 ? Result::tie : win_for(lead > 0 ? 0 : 1);
  }
  std::vector<Tally> war(Plans plans, int jobs) const override {
    return castles::war(battle_.values, plans, jobs);
  }
  std::array<std::vector<Tally>, 2> clash(Plans first, Plans second, int jobs) const override {
    return castles::clash(battle_.values, first, second, jobs);
  }

 private:
  Battle battle_;
};

}  // namespace

Battle read_battle(const config::Value& rules) {
  rules.allow_keys({"values", "castles", "soldiers", "rounds"});
  Battle battle;
  const auto castles = rules.find("castles");
  if (castles) {
    battle.values.resize(static_cast<std::size_t>(castles->integer(1, castle_limit)));
    std::iota(battle.values.begin(), battle.values.end(), 1);
  }
  if (const auto values = rules.find("values")) {
    const std::vector<config::Value> items = values->items();
    if (items.empty() || items.size() > castle_limit) {
      values->fail(fmt::format("there must be from 1 to {} castles, but \"values\" has {}", castle_limit,
                               items.size()));
    }
    if (castles && items.size() != battle.values.size()) {
      castles->fail(
          fmt::format(R"("castles" is {}, but "values" has {})", battle.values.size(), items.size()));
    }
    battle.values.clear();
    for (const config::Value& value : items) battle.values.push_back(value.small_integer(0, value_limit));
  }
  if (const auto soldiers = rules.find("soldiers"))
    battle.soldiers = soldiers->small_integer(1, soldier_limit);
  if (const auto rounds = rules.find("rounds")) battle.rounds = rounds->small_integer(1, round_limit);
  return battle;
}

std::string why_illegal(const castles::Battle& rules, const Plan& plan) {
  if (plan.size() != rules.values.size()) return wrong_length(plan.size(), rules.values.size());
  std::int64_t used = 0;
  for (std::size_t castle = 0; castle < plan.size(); ++castle) {
    if (plan[castle] < 0)
      return "sends " + text::grouped(plan[castle]) + " soldiers to castle " + std::to_string(castle + 1);
    used += plan[castle];
  }
  if (used == rules.soldiers) return "";
  return "uses " + text::grouped(used) + " of " + text::counted(rules.soldiers, "soldier");
}

std::string wrong_length(std::size_t numbers, std::size_t castle_count) {
  return "has " + text::counted(static_cast<std::int64_t>(numbers), "number") + " for " +
         text::counted(static_cast<std::int64_t>(castle_count), "castle");
}

Allocation random_allocation(const Battle& battle, Random& random) {
  Allocation allocation(battle.values.size());
  for (int left = battle.soldiers; left > 0;) {
    const int sent = random.between(1, (left + 1) / 2);
    allocation[random() % allocation.size()] += sent;
    left -= sent;
  }
  return allocation;
}

std::shared_ptr<const Rules> rules_for(const Battle& battle) { return std::make_shared<BattleRules>(battle); }

}  // namespace arena::castles
