#pragma once

#include "referee/game.hpp"

// Finds any game: the arena's own, a bundled plugin, or a user's. A game that is given out lives for good.
namespace arena {

std::vector<std::string> bundled_game_names();
bool is_bundled_game(const std::string& name);
// Whether it always means the bundled game. Those that courses may well have written themselves give way.
bool is_reserved_name(const std::string& name);

bool is_game_path(const config::Value& name);  // rather than a name, right or wrong

// A GAME: a bundled game's name, or the path of a game's folder or library. This builds and runs the code
// at that path, so the user must have named it.
const Game& read_game(const config::Value& name, std::vector<std::string>& warnings);

// By Game::id(), from a run or token. It looks only among the bundled games and those that this user has
// built.
const Game* find_game(const std::string& id);

// What to tell of an id that find_game does not find, to follow "this run" or "this token".
std::string explain_missing_game(const std::string& id);

// Writes the files of a game to `folder`, which can then be named as that game.
void copy_game(const GameKit& kit, const fs::path& folder);

}  // namespace arena
