#include "referee/game.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace arena {

std::string Rules::json() const { return text::json_line(settings()); }

bool Rules::has_setups_of(const Rules& others) const {
  if (setup_count() != others.setup_count()) return false;
  for (std::size_t index = 0; index < setup_count(); ++index) {
    if (setup(index) != others.setup(index)) return false;
  }
  return true;
}

Json Game::largest_made_up(const std::string& /*check*/, const config::Value& /*test*/) const { return {}; }

Json Game::largest_under(const config::Value& rules, std::uint64_t seed, bool /*is_games_check*/) const {
  return read_rules(rules, seed)->settings();
}

bool is_game_name(std::string_view name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto may_follow = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_';
  };
  return !name.empty() && name.size() <= 40 && is_letter(name[0]) && std::ranges::all_of(name, may_follow);
}

}  // namespace arena
