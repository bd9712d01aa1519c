#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/json.hpp"
#include "base/text/unicode.hpp"
#include "tournament/store/resume.hpp"

namespace arena {
namespace {

// Names and values, as a message shows them.
using Settings = std::vector<std::pair<std::string, std::string>>;

Settings all_settings(const Tournament& tournament) {
  Settings settings{{"game", tournament.game->name()},
                    {"seed", std::to_string(tournament.seed)},
                    {"repeat", std::to_string(tournament.repeat)},
                    {"gauntlet", tournament.is_gauntlet() ? "set" : "absent"}};
  const auto add = [&](const std::string& prefix, const Json& object) {
    for (const auto& item : object.items())
      settings.emplace_back(prefix + item.key(), text::json_line(item.value()));
  };
  add("limits.", Json::parse(tournament.limits.json()));
  if (!tournament.limits.pairing) settings.emplace_back("limits.pairing", "absent");
  add("rules.", Json::parse(tournament.rules->json()));
  return settings;
}

}  // namespace

std::string setting_difference(const Tournament& found, const Tournament& expected) {
  const Settings these = all_settings(found);
  const Settings those = all_settings(expected);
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
  if (one.name != another.name || one.challenger != another.challenger) return false;
  if (!one.entry || !another.entry) return one.entry == another.entry && one.plan == another.plan;
  const auto failure = [](const Entrant& entrant) {
    return entrant.standing_fault() != nullptr ? name_of(entrant.standing_fault()->kind) : "";
  };
  return one.entry->bot.hash == another.entry->bot.hash && failure(one) == failure(another);
}

}  // namespace arena
