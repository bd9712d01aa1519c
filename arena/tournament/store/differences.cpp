#include "tournament/store/differences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/unicode.hpp"

namespace arena {
namespace {

Rules::Settings all_settings(const Tournament& tournament) {
  Rules::Settings settings{{"game", tournament.game->name()},
                           {"seed", std::to_string(tournament.seed)},
                           {"repeat", std::to_string(tournament.repeat)},
                           {"gauntlet", tournament.gauntlet ? "set" : "absent"}};
  for (const auto& [key, value] : tournament.limits.settings()) settings.emplace_back("limits." + key, value);
  if (!tournament.limits.pairing) settings.emplace_back("limits.pairing", "absent");
  for (const auto& [key, value] : tournament.rules->settings()) settings.emplace_back("rules." + key, value);
  return settings;
}

}  // namespace

std::string setting_difference(const Tournament& found, const Tournament& expected) {
  const Rules::Settings these = all_settings(found);
  const Rules::Settings those = all_settings(expected);
  const auto [one, another] = std::mismatch(these.begin(), these.end(), those.begin(), those.end());
  if (one == these.end() || another == those.end()) return {};
  // Long values are shown from just before where they part.
  const std::string& now = one->second;
  const auto same = static_cast<std::size_t>(
      std::mismatch(now.begin(), now.end(), another->second.begin(), another->second.end()).first -
      now.begin());
  const auto excerpt = [&](const std::string& value) {
    return text::shortened(same < 50 ? value : "…" + value.substr(same - 30), 70);
  };
  return fmt::format("{} is {}, not {}", one->first, excerpt(now), excerpt(another->second));
}

bool plays_the_same(const Entrant& one, const Entrant& another) {
  if (one.name != another.name || one.challenger != another.challenger || one.is_plan() != another.is_plan())
    return false;
  if (one.is_plan()) return one.plan == another.plan;
  const auto failure = [](const Entrant& entrant) {
    return entrant.standing_fault() != nullptr ? name_of(entrant.standing_fault()->kind) : "";
  };
  return one.entry->bot.hash == another.entry->bot.hash && failure(one) == failure(another);
}

}  // namespace arena
