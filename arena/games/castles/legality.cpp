#include "base/text/words.hpp"
#include "games/castles/game.hpp"

namespace arena::castles {

std::string why_illegal(const castles::Battle& rules, const Plan& plan) {
  if (plan.size() != rules.values.size()) return wrong_length(plan.size(), rules.values.size());
  std::int64_t used = 0;
  for (std::size_t castle = 0; castle < plan.size(); ++castle) {
    if (plan[castle] < 0)
      return "sends " + text::grouped(plan[castle]) + " soldiers to castle " + std::to_string(castle + 1);
    used += plan[castle];
  }
  if (used == rules.soldiers) return "";
  return "uses " + text::grouped(used) + " of " + text::counted(rules.soldiers, "soldier");
}

std::string wrong_length(std::size_t numbers, std::size_t castle_count) {
  return "has " + text::counted(static_cast<std::int64_t>(numbers), "number") + " for " +
         text::counted(static_cast<std::int64_t>(castle_count), "castle");
}

}  // namespace arena::castles
