#include "referee/game.hpp"

#include <nlohmann/json.hpp>

namespace arena {

std::string Rules::json() const { return text::json_line(settings()); }

}  // namespace arena
