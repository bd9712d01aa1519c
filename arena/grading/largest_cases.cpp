#include "grading/largest_cases.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grading/test_rules.hpp"

namespace arena {
namespace {

using Bounds = std::map<std::string, std::int64_t>;

void raise_bound(Bounds& bounds, const std::string& what, std::int64_t number) {
  bounds[what] = std::max(bounds[what], number);
}

// The next of 10, 20, 50, 100 and so on.
std::int64_t round_number_above(std::int64_t number) {
  for (std::int64_t power = 10;; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (digit * power > number) return digit * power;
    }
  }
}

void measure(const Json& value, const std::string& key, Bounds& bounds) {
  if (value.is_number_integer()) raise_bound(bounds, '`' + key + '`', value.get<std::int64_t>());
  // Each pile and each boss is a case of its own, so their number is no size.
  if (value.is_array() && key != "cakes" && key != "boss")
    raise_bound(bounds, "Entries in `" + key + '`', static_cast<std::int64_t>(value.size()));
  if (!value.is_structured()) return;
  const bool is_list = value.is_array() || value.contains("from");
  for (const auto& item : value.items())
    measure(item.value(), is_list ? key : key + (key.empty() ? "" : ".") + item.key(), bounds);
}

// The largest of what the checks of cakes, castles and RPG make up themselves, in the form of their rules.
Json generated_cases(const std::string& game, const WrittenTest& written) {
  const auto number = [](const config::Value& map, const char* key, int usual) {
    return map.find(key) ? map.at(key).small_integer(0, INT32_MAX) : usual;
  };
  if (game == "cakes") {
    const int large = number(written.keys, "up_to", written.check == "large_piles" ? 10'000 : 0);
    const int small = written.check == "large_piles" ? 0 : number(written.keys, "positions_up_to", 100);
    return {{"cakes", std::max({large, small, number(written.keys, "lines_up_to", 0)})}};
  }
  if (game == "castles" && written.check != "exploitability")
    return {{"values", std::vector(30, 1000)}, {"soldiers", 100'000}, {"rounds", 5}};
  if (game != "rpg") return {};
  const config::Value most = written.keys.section("bosses_up_to");
  return {{"hit_points", 200},
          {"shop", std::vector<Json>(16, {{"cost", 300}, {"damage", 10}, {"armor", 5}})},
          {"boss",
           {{"hit_points", std::max(400, number(most, "hit_points", 0))},
            {"damage", std::max(15, number(most, "damage", 0))},
            {"armor", std::max(13, number(most, "armor", 0))}}}};
}

// Bosses that are drawn at random are scaled to the player and the shop.
void scale_bosses(Bounds& sizes) {
  sizes["`boss.hit_points`"] = 4 * sizes["`hit_points`"];
  sizes["`boss.damage`"] = sizes["`shop.damage`"] + sizes["`shop.armor`"];
  sizes["`boss.armor`"] = sizes["`shop.damage`"] / 2;
}

}  // namespace

std::map<std::string, std::int64_t> largest_cases(const Rubric& rubric) {
  const Game& game = *rubric.game;
  Bounds bounds;
  Bounds secret_bounds;
  for (const WrittenTest& written : written_tests(rubric)) {
    if (written.test.is_manual() || written.check == "loads") continue;
    const bool is_games_check = written.check == undefined_behaviour_check ||
                                std::ranges::count(checks_of_any_game, written.check) == 0;
    if (is_games_check) measure(generated_cases(game.name(), written), "", bounds);
    if (is_games_check && game.name() == "cakes") continue;  // its checks ignore the rules

    Bounds sizes;
    measure(game.read_rules(written.rules, rubric.seed)->settings(), "", sizes);
    const bool names_bosses = written.rules.find("boss") || written.rules.find("boss_file");
    if (game.name() == "rpg" && (is_games_check || !names_bosses)) scale_bosses(sizes);
    const bool is_secret = !written.is_visible() && !written.rules.keys().empty();
    for (const auto& [what, size] : sizes) raise_bound(is_secret ? secret_bounds : bounds, what, size);
  }
  for (const auto& [what, size] : secret_bounds) {
    if (!bounds.contains(what) || size > bounds[what]) bounds[what] = round_number_above(size);
  }
  return bounds;
}

}  // namespace arena
