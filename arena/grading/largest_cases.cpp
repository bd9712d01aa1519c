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

}  // namespace

std::map<std::string, std::int64_t> largest_cases(const Rubric& rubric) {
  const Game& game = *rubric.game;
  Bounds bounds;
  Bounds secret_bounds;
  for (const WrittenTest& written : written_tests(rubric)) {
    if (written.test.is_manual() || written.check == "loads") continue;
    const bool is_games_check = written.check == undefined_behaviour_check ||
                                std::ranges::count(checks_of_any_game, written.check) == 0;
    if (is_games_check) measure(game.largest_made_up(written.check, written.keys), "", bounds);

    Bounds sizes;
    measure(game.largest_under(written.rules, rubric.seed, is_games_check), "", sizes);
    const bool is_secret = !written.is_visible() && !written.rules.keys().empty();
    for (const auto& [what, size] : sizes) raise_bound(is_secret ? secret_bounds : bounds, what, size);
  }
  for (const auto& [what, size] : secret_bounds) {
    if (!bounds.contains(what) || size > bounds[what]) bounds[what] = round_number_above(size);
  }
  return bounds;
}

}  // namespace arena
