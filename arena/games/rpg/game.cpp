#include "games/rpg/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/text/aligned_table.hpp"
#include "base/text/words.hpp"
#include "games/rpg/encounters.hpp"
#include "referee/typed_game.hpp"

namespace arena::rpg {
namespace {

std::vector<std::string> item_names(const Encounter& encounter) {
  std::vector<std::string> names;
  names.reserve(encounter.shop.size());
  for (const Item& item : encounter.shop) names.push_back(item.name);
  return names;
}

std::string broken_rule(const Encounter& encounter, const Loadout& loadout) {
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
  rows.reserve(encounter.shop.size());
  for (const Item& item : encounter.shop) {
    rows.push_back({std::to_string(rows.size() + 1), item.name, name_of(item.slot), std::to_string(item.cost),
                    std::to_string(item.damage), std::to_string(item.armor)});
  }
  return text::format_table(
      {{"No.", true}, {"Item"}, {"Slot"}, {"Cost", true}, {"Damage", true}, {"Armor", true}}, rows);
}

struct Rpg {
  using Setup = Encounter;
  using Calls = rpg::Calls;
  static constexpr Traits traits{.name = "rpg", .symmetric = true, .telling_method = "loadout"};
  static constexpr auto read_rules = read_encounters;
  static constexpr auto checks = loadout_checks;
  static constexpr auto solver = boss_solver;
  static constexpr auto largest_made_up = largest_in_checks;

  // Bosses that are drawn at random are scaled to the player and the shop.
  static Json largest_under(const config::Value& rules, std::uint64_t seed, bool is_games_check) {
    Json largest = read_rules(rules, seed)->settings();
    if (!is_games_check && (rules.find("boss") || rules.find("boss_file"))) return largest;
    const Encounter common = read_player_and_shop(rules);
    std::int64_t damage = 0;
    std::int64_t armor = 0;
    for (const Item& item : common.shop) {
      damage = std::max<std::int64_t>(damage, item.damage);
      armor = std::max<std::int64_t>(armor, item.armor);
    }
    largest["boss"] = {{"hit_points", 4 * std::int64_t{common.hit_points}},
                       {"damage", damage + armor},
                       {"armor", damage / 2}};
    return largest;
  }

  static bool is_setup(const Encounter& setup) {
    const auto in_range = [](auto... numbers) { return ((numbers >= 0 && numbers <= number_limit) && ...); };
    const auto is_sound = [&](const Item& item) {
      return in_range(item.cost, item.damage, item.armor) && item.name.size() <= item_name_limit;
    };
    if (!in_range(setup.hit_points, setup.boss.hit_points, setup.boss.damage, setup.boss.armor) ||
        setup.hit_points == 0 || setup.boss.hit_points == 0 || setup.shop.size() > shop_limit ||
        !std::ranges::all_of(setup.shop, is_sound)) {
      return false;
    }
    const std::optional<Loadout> best = best_loadout(with_its_shop(setup));
    return best && is_legal(with_its_shop(setup), *best);
  }

  static Result referee(const Encounter& setup, Table& table) {
    const Buy call{with_its_shop(setup)};
    const Encounter& encounter = call.encounter;
    table.open();
    const std::array answers{table.ask(0, call), table.ask(1, call)};
    // Higher is better, and missing the goal is below any price.
    std::array<std::optional<int>, 2> merit;
    for (const Side side : {0U, 1U}) {
      if (!answers[side]) continue;
      const Loadout& loadout = *answers[side];
      table.tell(side, [&] { return tell_fight(encounter, loadout); });
      if (!meets_goal(encounter, loadout)) continue;
      merit[side] = cost(encounter, loadout) * (encounter.goal == Goal::cheapest_win ? -1 : 1);
    }
    return merit[0] == merit[1] ? Result::tie : win_for(merit[0] > merit[1] ? 0 : 1);
  }

  static std::string why_illegal(const Encounter& /*setup*/, const Buy& call, const Loadout& loadout) {
    return is_legal(call.encounter, loadout) ? "" : broken_rule(call.encounter, loadout);
  }

  static Loadout good_answer(const Encounter& /*setup*/, const Buy& call) {
    return best_loadout(call.encounter).value();
  }

  static std::string mistake(const Encounter& setup, const Buy& call, const Loadout& loadout) {
    const Encounter& encounter = call.encounter;
    const Loadout best = good_answer(setup, call);
    const bool met = meets_goal(encounter, loadout);
    if (met && cost(encounter, loadout) == cost(encounter, best)) return {};
    return fmt::format("That {}. The {} is {} gold: {}.",
                       met ? "meets the goal, but not at the best price" : "misses the goal",
                       encounter.goal == Goal::cheapest_win ? "cheapest win" : "costliest loss",
                       cost(encounter, best), text::joined(best));
  }

  static std::string describe_setup(const Encounter& setup, const Names& /*names*/) {
    std::vector<std::string> items;
    items.reserve(setup.shop.size());
    for (const Item& item : setup.shop)
      items.push_back(fmt::format("{} {}/{}/{}", item.name, item.cost, item.damage, item.armor));
    return fmt::format(
        "Goal: {}, with {}, against a boss with {}, damage {} and armor {}. {}.", name_of(setup.goal),
        text::counted(setup.hit_points, "hit point"), text::counted(setup.boss.hit_points, "hit point"),
        setup.boss.damage, setup.boss.armor,
        items.empty() ? "The default shop" : "The shop (cost/damage/armor): " + text::joined(items));
  }

  static std::string describe_call(const Encounter& setup, const Buy& call, std::size_t /*number*/) {
    return fmt::format("loadout(goal={}, hit_points={}, boss={}/{}/{}, a shop of {})", name_of(setup.goal),
                       setup.hit_points, setup.boss.hit_points, setup.boss.damage, setup.boss.armor,
                       text::counted(std::ssize(call.encounter.shop), "item"));
  }

  static Prompt prompt(const Encounter& /*setup*/, const Buy& call) {
    return {shop_table(call.encounter) + "Buy one weapon, at most one armor and at most two rings.\n",
            "What do you buy (names or numbers, with commas between)?"};
  }

  static Loadout parse_answer(const Encounter& /*setup*/, const Buy& call, std::string_view line) {
    const std::vector<std::string> names = item_names(call.encounter);
    const bool only_numbers = line.find_first_not_of("0123456789 ") == std::string_view::npos;
    Loadout answer;
    std::istringstream parts{std::string(line)};
    for (std::string part; std::getline(parts, part, only_numbers ? ' ' : ',');) {
      std::string name(text::trim(part));
      const std::int64_t number = text::parse_integer(name).value_or(0);
      if (number >= 1 && number <= std::ssize(names)) name = names[static_cast<std::size_t>(number - 1)];
      const auto match = std::find_if(names.begin(), names.end(),
                                      [&](auto& sold) { return text::lower(sold) == text::lower(name); });
      if (match != names.end() && std::count(names.begin(), names.end(), name) == 0) name = *match;
      if (!name.empty()) answer.push_back(name);
    }
    return answer;
  }
};

}  // namespace

const Game& game() {
  static const GameOf<Rpg> rpg;
  return rpg;
}

}  // namespace arena::rpg
