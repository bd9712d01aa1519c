#pragma once

#include "players/building/cache.hpp"
#include "players/sources/sources.hpp"
#include "plugins/game.hpp"

namespace arena::plugin {

// A game's folder holds game.cpp, or else a ready game.so. A library of any other name may be named itself,
// and the folder is then the one that it lies in.
class GameFolder {
 public:
  explicit GameFolder(const fs::path& path);

  // Of the sources, or of the library and the header of the game of that name. A library from
  // GameKit::files_for_students has the hash of the game that it stands in for.
  std::string hash(const std::string& game) const;

  // Builds the game if need be, and loads it. Messages call it `label`.
  std::unique_ptr<PluginGame> load(const Cache& cache, const std::string& label) const;

 private:
  fs::path build(const Cache& cache, const std::string& label) const;

  fs::path folder_;
  std::optional<Sources> sources_;
  fs::path library_file_;
  std::string library_;
};

// With all its files but those that the game is made from.
GameKit kit_in(const fs::path& folder, const std::string& game, const std::string& label);

// In a copy of a game that lacks what students may not have: its own hash, then that of the whole game.
constexpr auto origin_file = "game.origin";
std::string hash_of_origin(const fs::path& folder,
                           const std::string& own);  // `own`, unless it is such a copy

bool is_game_hash(std::string_view text);

// One that was built with the arena.
std::unique_ptr<PluginGame> load_bundled_game(const std::string& name);

}  // namespace arena::plugin
