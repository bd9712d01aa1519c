#include "games/rpg/encounters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "referee/typed_game.hpp"

namespace arena::rpg {
namespace {

class Encounters : public Rules {
 public:
  Encounters(Encounter common, std::vector<Fighter> bosses)
      : common_(std::move(common)), bosses_(std::move(bosses)) {}

  std::size_t setup_count() const override { return bosses_.size(); }
  Setup setup(std::size_t index) const override {
    return setup_of({common_.goal, common_.hit_points, bosses_[index], common_.shop});
  }
  Demands demands() const override {
    const auto games = static_cast<double>(bosses_.size());
    return {games, games * 8 * static_cast<double>(setup(0).texts.size() + 4)};
  }
  Json settings() const override {
    return {{"goal", json_of(common_.goal)},
            {"hit_points", common_.hit_points},
            {"shop", json_of(common_.shop)},
            {"boss", json_of(bosses_)}};
  }

 private:
  Encounter common_;
  std::vector<Fighter> bosses_;
};

std::vector<Item> read_shop(const config::Value& list) {
  std::vector<Item> shop;
  for (const config::Value& entry : list.items()) {
    if (shop.size() == shop_limit) list.fail(fmt::format("a shop holds at most {} items", shop_limit));
    entry.allow_keys({"name", "slot", "cost", "damage", "armor"});
    const auto bonus = [&](const char* key) {
      return entry.find(key) ? entry.at(key).small_integer(0, number_limit) : 0;
    };
    Item item{entry.at("name").text(), read_choice<Slot>(entry.at("slot")),
              entry.at("cost").small_integer(0, number_limit), bonus("damage"), bonus("armor")};
    if (item.name.size() > item_name_limit)
      entry.fail(fmt::format("an item's name has at most {} bytes", item_name_limit));
    if (find_item(shop, item.name) != nullptr)
      entry.fail("the shop already has an item named " + text::in_quotes(item.name));
    shop.push_back(std::move(item));
  }
  if (std::none_of(shop.begin(), shop.end(), [](const Item& item) { return item.slot == Slot::weapon; })) {
    list.fail("the shop has no weapon, but every loadout needs one");
  }
  return shop;
}

Fighter read_boss(const config::Value& boss) {
  boss.allow_keys({"hit_points", "damage", "armor"});
  return {boss.at("hit_points").small_integer(1, number_limit),
          boss.at("damage").small_integer(0, number_limit), boss.at("armor").small_integer(0, number_limit)};
}

}  // namespace

Setup setup_of(Encounter encounter) {
  static const std::vector<Item> usual = default_shop();
  if (is_same_shop(usual, encounter.shop)) encounter.shop.clear();
  return encode(encounter);
}

Encounter with_its_shop(Encounter setup) {
  if (setup.shop.empty()) setup.shop = default_shop();
  return setup;
}

Encounter read_player_and_shop(const config::Value& rules) {
  rules.allow_keys({"goal", "hit_points", "shop", "boss", "boss_file", "random_bosses"});
  Encounter encounter{Goal::cheapest_win, 100, {}, default_shop()};
  if (const auto goal = rules.find("goal")) encounter.goal = read_choice<Goal>(*goal);
  if (const auto hit_points = rules.find("hit_points"))
    encounter.hit_points = hit_points->small_integer(1, number_limit);
  if (const auto shop = rules.find("shop")) encounter.shop = read_shop(*shop);
  return encounter;
}

Fighter random_boss(const Encounter& encounter, const Outfits& outfits, Random& random) {
  int damage = 1;
  int armor = 1;
  for (const Item& item : encounter.shop) {
    damage = std::max(damage, item.damage);
    armor = std::max(armor, item.armor);
  }
  const auto within = [&](int least, int most) {
    return std::min(random.between(least, most), number_limit);
  };
  const auto has_both_endings = [&](const Fighter& boss) {
    return outfits.can_meet(Goal::cheapest_win, encounter.hit_points, boss) &&
           outfits.can_meet(Goal::costliest_loss, encounter.hit_points, boss);
  };
  for (int attempt = 0; attempt < 200; ++attempt) {
    const Fighter boss{within(encounter.hit_points / 3 + 1, encounter.hit_points * 2),
                       within(1, armor + damage), within(0, damage / 2)};
    if (has_both_endings(boss)) return boss;
  }
  // A shop with little choice has few close matches. One blow settles these, whatever is bought.
  return encounter.goal == Goal::cheapest_win ? Fighter{1, within(1, armor + damage), 0}
                                              : Fighter{number_limit, number_limit, number_limit};
}

std::shared_ptr<const Rules> read_encounters(const config::Value& rules, std::uint64_t seed) {
  const Encounter common = read_player_and_shop(rules);
  const Outfits outfits(common.shop);
  std::vector<Fighter> bosses;
  const auto add = [&](const config::Value& place, const Fighter& boss) {
    if (!outfits.can_meet(common.goal, common.hit_points, boss)) {
      place.fail(fmt::format("the goal {} is impossible against the boss {}/{}/{}: every loadout {}",
                             name_of(common.goal), boss.hit_points, boss.damage, boss.armor,
                             common.goal == Goal::cheapest_win ? "loses" : "wins"));
    }
    if (bosses.size() == boss_limit)
      place.fail("there are more bosses than the limit of " + text::grouped(boss_limit));
    bosses.push_back(boss);
  };
  const auto written = rules.find("boss");
  const auto files = rules.find("boss_file");
  const auto generated = rules.find("random_bosses");
  if ((written && files) || (generated && (written || files))) {
    (generated ? generated : files)->fail(R"(give only one of "boss", "boss_file" and "random_bosses")");
  }
  if (written) {
    for (const config::Value& boss : written->one_or_more()) add(boss, read_boss(boss));
  } else if (files) {
    for (const config::Value& file : files->one_or_more())
      add(file, read_boss_file(file.existing_path(), common.shop));
  } else {
    Random random(Digest().add("bosses").add(seed).number());
    for (int left = generated ? generated->small_integer(1, boss_limit) : 20; left > 0; --left) {
      add(rules, random_boss(common, outfits, random));
    }
  }
  return std::make_shared<Encounters>(common, std::move(bosses));
}

}  // namespace arena::rpg
