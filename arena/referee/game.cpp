#include "referee/game.hpp"

#include "referee/check.hpp"

namespace arena {

std::string Rules::json() const { return json_object(settings()); }

std::string json_object(const Rules::Settings& settings) {
  std::string object = "{";
  for (const auto& [key, value] : settings) {
    object.append(object.size() > 1 ? ", \"" : "\"").append(key).append("\": ").append(value);
  }
  return object + '}';
}

std::vector<CheckKind> Game::checks() const { return {}; }

}  // namespace arena
