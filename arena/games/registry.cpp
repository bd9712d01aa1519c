#include "games/registry.hpp"

#include "games/cakes/game.hpp"
#include "games/castles/game.hpp"
#include "games/rpg/game.hpp"

namespace arena {

std::vector<const Game*>& games() {
  static std::vector<const Game*> registered{&cakes::game(), &castles::game(), &rpg::game()};
  return registered;
}

std::vector<std::string> game_names() {
  std::vector<std::string> names;
  for (const Game* game : games()) names.push_back(game->name());
  return names;
}

const Game* find_game(std::string_view name) {
  for (const Game* game : games()) {
    if (game->name() == name) return game;
  }
  return nullptr;
}

const Game& read_game(const config::Value& name) { return *games()[name.choice(game_names())]; }

}  // namespace arena
