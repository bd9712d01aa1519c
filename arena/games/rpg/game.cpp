#include "games/rpg/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/text/aligned_table.hpp"
#include "base/text/words.hpp"
#include "games/rpg/checks.hpp"
#include "games/rpg/encounters.hpp"
#include "referee/table.hpp"

namespace arena::rpg {
namespace {

std::vector<std::string> item_names(const Encounter& encounter) {
  std::vector<std::string> names;
  names.reserve(encounter.shop.size());
  for (const Item& item : encounter.shop) names.push_back(item.name);
  return names;
}

std::string why_illegal(const Encounter& encounter, const Loadout& loadout) {
  std::array<int, 3> bought{};
  for (const std::string& name : loadout) {
    const Item* item = find_item(encounter.shop, name);
    if (item == nullptr) {
      return fmt::format("asked for {}, which the shop does not sell; {}", text::in_quotes(name),
                         text::suggestion(name, item_names(encounter)));
    }
    if (std::count(loadout.begin(), loadout.end(), name) > 1) {
      return fmt::format("bought {} twice, but the shop has one of each item.", text::in_quotes(name));
    }
    ++bought[static_cast<std::size_t>(item->slot)];
  }
  return fmt::format(
      "bought {}, {} and {}, but a loadout is exactly one weapon, at most one armor and at most two rings.",
      text::counted(bought[0], "weapon"), text::counted(bought[1], "armor"),
      text::counted(bought[2], "ring"));
}

std::string tell_fight(const Encounter& encounter, const Loadout& loadout) {
  const Fighter player = equip(encounter, loadout);
  return fmt::format(
      "bought {} for {} gold, needed {} to the boss's {}, and so {} the fight.", text::joined(loadout),
      cost(encounter, loadout), text::counted(blows_to_defeat(player, encounter.boss), "blow"),
      blows_to_defeat(encounter.boss, player), player_wins(player, encounter.boss) ? "won" : "lost");
}

std::string shop_table(const Encounter& encounter) {
  std::vector<std::vector<std::string>> rows;
  for (const Item& item : encounter.shop) {
    constexpr std::array slots{"weapon", "armor", "ring"};
    rows.push_back({std::to_string(rows.size() + 1), item.name, slots[static_cast<std::size_t>(item.slot)],
                    std::to_string(item.cost), std::to_string(item.damage), std::to_string(item.armor)});
  }
  return text::format_table(
      {{"No.", true}, {"Item"}, {"Slot"}, {"Cost", true}, {"Damage", true}, {"Armor", true}}, rows);
}

class Rpg : public Game {
 public:
  std::string name() const override { return "rpg"; }

  std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t seed) const override {
    return read_encounters(rules, seed);
  }

  bool is_setup(const Setup& setup) const override {
    const std::vector<int>& given = setup.numbers;
    if (setup.texts.size() > shop_limit || given.size() != 5 + 4 * setup.texts.size()) return false;
    if (std::any_of(given.begin(), given.end(),
                    [](int number) { return number < 0 || number > number_limit; }))
      return false;
    const Encounter encounter = encounter_of(setup);
    const auto is_odd = [](const Item& item) {
      return item.slot > Slot::ring || item.name.size() > item_name_limit;
    };
    return given[0] <= 1 && encounter.hit_points > 0 && encounter.boss.hit_points > 0 &&
           std::none_of(encounter.shop.begin(), encounter.shop.end(), is_odd) && best_loadout(encounter) &&
           is_legal(encounter, *best_loadout(encounter));
  }

  Result referee(const Setup& setup, Table& table) const override {
    const Encounter encounter = encounter_of(setup);
    const Call call{0, Player::ArenaBinding::write(encounter)};
    table.open({});
    const std::array answers{table.ask(0, call), table.ask(1, call)};
    // Higher is better, and missing the goal is below any price.
    std::array<std::optional<int>, 2> merit;
    for (const Side side : {0U, 1U}) {
      if (answers[side] == nullptr) continue;
      const Loadout& loadout = answers[side]->texts;
      table.tell(side, [&] { return tell_fight(encounter, loadout); });
      if (!meets_goal(encounter, loadout)) continue;
      merit[side] = cost(encounter, loadout) * (encounter.goal == Goal::cheapest_win ? -1 : 1);
    }
    return merit[0] == merit[1] ? Result::tie : win_for(merit[0] > merit[1] ? 0 : 1);
  }

  std::string objection(const Setup& setup, const Call& /*call*/, const Message& answer) const override {
    if (!answer.numbers.empty()) return "gave an answer that is not a list of item names.";
    const Encounter encounter = encounter_of(setup);
    return is_legal(encounter, answer.texts) ? "" : why_illegal(encounter, answer.texts);
  }

  Message good_answer(const Setup& setup, const Call& /*call*/) const override {
    return {{}, best_loadout(encounter_of(setup)).value()};
  }

  std::string mistake(const Setup& setup, const Call& /*call*/, const Message& answer) const override {
    const Encounter encounter = encounter_of(setup);
    const Loadout best = best_loadout(encounter).value();
    const bool met = meets_goal(encounter, answer.texts);
    if (met && cost(encounter, answer.texts) == cost(encounter, best)) return {};
    return fmt::format("That {}. The {} is {} gold: {}.",
                       met ? "meets the goal, but not at the best price" : "misses the goal",
                       encounter.goal == Goal::cheapest_win ? "cheapest win" : "costliest loss",
                       cost(encounter, best), text::joined(best));
  }

  std::string describe_setup(const Setup& setup, const Names& /*names*/) const override {
    const Encounter encounter = encounter_of(setup);
    std::vector<std::string> items;
    for (const Item& item : Player::ArenaBinding::read(setup).shop) {
      items.push_back(fmt::format("{} {}/{}/{}", item.name, item.cost, item.damage, item.armor));
    }
    return fmt::format(
        "Goal: {}, with {}, against a boss with {}, damage {} and armor {}. {}.", goal_name(encounter.goal),
        text::counted(encounter.hit_points, "hit point"),
        text::counted(encounter.boss.hit_points, "hit point"), encounter.boss.damage, encounter.boss.armor,
        items.empty() ? "The default shop" : "The shop (cost/damage/armor): " + text::joined(items));
  }

  std::string describe_call(const Setup& setup, const Call& /*call*/) const override {
    const Encounter encounter = encounter_of(setup);
    return fmt::format("loadout(goal={}, hit_points={}, boss={}/{}/{}, a shop of {})",
                       goal_name(encounter.goal), encounter.hit_points, encounter.boss.hit_points,
                       encounter.boss.damage, encounter.boss.armor,
                       text::counted(std::ssize(encounter.shop), "item"));
  }

  Prompt prompt(const Setup& setup, const Call& /*call*/) const override {
    return {shop_table(encounter_of(setup)) + "Buy one weapon, at most one armor and at most two rings.\n",
            "What do you buy (names or numbers, with commas between)?"};
  }

  Message parse_answer(const Setup& setup, const Call& /*call*/, std::string_view line) const override {
    const std::vector<std::string> names = item_names(encounter_of(setup));
    const bool only_numbers = line.find_first_not_of("0123456789 ") == std::string_view::npos;
    Message answer;
    std::istringstream parts{std::string(line)};
    for (std::string part; std::getline(parts, part, only_numbers ? ' ' : ',');) {
      std::string name(text::trim(part));
      const std::int64_t number = text::parse_integer(name).value_or(0);
      if (number >= 1 && number <= std::ssize(names)) name = names[static_cast<std::size_t>(number - 1)];
      const auto match = std::find_if(names.begin(), names.end(),
                                      [&](auto& sold) { return text::lower(sold) == text::lower(name); });
      if (match != names.end() && std::count(names.begin(), names.end(), name) == 0) name = *match;
      if (!name.empty()) answer.texts.push_back(name);
    }
    return answer;
  }

  std::vector<CheckKind> checks() const override { return loadout_checks(); }
  const Solver* solver() const override { return &boss_solver(); }
};

}  // namespace

const Game& game() {
  static const Rpg rpg;
  return rpg;
}

}  // namespace arena::rpg
