#include "games/registry.hpp"

#include "games/cakes/game.hpp"
#include "games/castles/game.hpp"
#include "games/rpg/game.hpp"

namespace arena {

const std::vector<const Game*>& games() {
  static const std::vector<const Game*> all{&cakes::game(), &castles::game(), &rpg::game()};
  return all;
}

}  // namespace arena
