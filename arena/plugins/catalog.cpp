#include "plugins/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "games/registry.hpp"
#include "plugins/folder.hpp"
#include "plugins/python_folder.hpp"

namespace arena {
namespace {

// In the order in which they were opened.
std::vector<std::unique_ptr<Game>>& open_plugins() {
  static std::vector<std::unique_ptr<Game>> all;
  return all;
}

const Game& keep(std::unique_ptr<Game> game) { return *open_plugins().emplace_back(std::move(game)); }

const Game& load_game(const fs::path& path, const Cache& cache, const std::string& label) {
  return keep(plugin::is_python_game(path) ? plugin::load_python_game(path, cache, label)
                                           : plugin::GameFolder(path).load(cache, label));
}

std::pair<std::string, std::string> name_and_hash(const std::string& id) {
  const std::size_t at = id.find('@');
  return {id.substr(0, at), at == std::string::npos ? "" : id.substr(at + 1)};
}

const Game* find_built_game(const std::string& id) {
  const auto [name, hash] = name_and_hash(id);
  const Cache cache;
  if (!is_game_name(name) || !plugin::is_game_hash(hash)) return nullptr;
  const fs::path path = cache.game_folder(hash);
  const bool is_compiled = fs::exists(path / "game.cpp") || fs::exists(path / "game.so");
  if (is_compiled ? plugin::GameFolder(path).hash(name) != hash : !plugin::is_python_game(path))
    return nullptr;
  const Game& game = load_game(path, cache, name);
  return game.id() == id ? &game : nullptr;
}

bool holds_game(const fs::path& folder) {
  std::error_code absent;
  return fs::exists(folder / "game.cpp", absent) || fs::exists(folder / "game.so", absent) ||
         plugin::is_python_game(folder);
}

const Game& open_game(const fs::path& path) {
  const Cache cache;
  const fs::path plain = path.lexically_normal();
  const std::string label = plain == "."           ? fs::current_path().filename()
                            : plain.has_filename() ? plain
                                                   : plain.parent_path();
  const Game& game = load_game(path, cache, label);
  try {
    // The students' copy must not be written over the whole game.
    const fs::path kept = cache.game_folder(game.hash());
    if (game.kit().find(plugin::origin_file) == nullptr || !fs::exists(kept / "game.py"))
      copy_game(game.kit(), kept);
  } catch (const InputError& error) {
    throw MachineError(error.what());
  }
  return game;
}

}  // namespace

std::vector<std::string> bundled_game_names() {
  std::vector<std::string> names(games().size());
  std::ranges::transform(games(), names.begin(), &Game::name);
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(installation::example_games(), absent))
    names.push_back(entry.path().filename());
  std::sort(names.begin() + std::ssize(games()), names.end());
  return names;
}

bool is_bundled_game(const std::string& name) { return std::ranges::count(bundled_game_names(), name) > 0; }

bool is_reserved_name(const std::string& name) {
  return is_bundled_game(name) && name != "othello" && name != "tiles" && name != "trails";
}

bool is_game_path(const config::Value& name) {
  const std::string written = name.is_scalar() ? text::lower(text::trim(name.text())) : "";
  if (written.empty()) return false;
  if (is_bundled_game(written)) return !is_reserved_name(written) && holds_game(name.path());
  std::error_code absent;
  return written.find_first_of("/.") != std::string::npos || fs::exists(name.path(), absent);
}

const Game& read_game(const config::Value& name, std::vector<std::string>& warnings) {
  if (is_game_path(name)) {
    const Game& game = open_game(name.existing_path());
    if (!game.kit().files.contains(game.kit().header))
      warnings.push_back(fmt::format(
          "the game {} has no {}.hpp beside its library; a bot without its own copy will not build",
          name.text(), game.name()));
    return game;
  }
  const std::vector<std::string> names = bundled_game_names();
  const Game& game = *find_game(names[name.choice(names)]);
  if (holds_game(name.path())) {
    warnings.push_back(fmt::format("{0} is the bundled game; to play the folder of that name, write ./{0}",
                                   text::trim(name.text())));
  }
  return game;
}

const Game* find_game(const std::string& id) {
  if (const auto own = std::ranges::find(games(), id, &Game::name); own != games().end()) return *own;
  if (const auto open = std::ranges::find(open_plugins(), id, &Game::id); open != open_plugins().end())
    return open->get();
  if (!is_bundled_game(id)) return find_built_game(id);
  return &keep(plugin::is_python_game(installation::example_games() / id)
                   ? plugin::load_bundled_python_game(id)
                   : plugin::load_bundled_game(id));
}

std::string explain_missing_game(const std::string& id) {
  const auto [name, hash] = name_and_hash(id);
  if (hash.empty()) return "is for the game " + text::in_quotes(name) + ", which this arena does not have";
  const std::string wanted =
      fmt::format("is for the game {} with the hash {}", text::in_quotes(name), text::in_quotes(hash));
  if (const auto open = std::ranges::find(open_plugins(), name, &Game::name); open != open_plugins().end())
    return fmt::format("{}, but the game has changed or was built otherwise: this one is {}", wanted,
                       (*open)->id());
  return wanted +
         ", which you have not built here. A game is code that runs with all your rights, so the arena takes "
         "none from a run or token by itself; add --game with the folder of the game";
}

void copy_game(const GameKit& kit, const fs::path& folder) {
  for (const auto& [name, bytes] : kit.files) {
    if (fs::is_regular_file(folder / name) && read_file(folder / name, library_size_limit) == bytes) continue;
    make_folders((folder / name).parent_path());
    write_file(folder / name, bytes);
  }
  if (!kit.files.contains("picture.js")) fs::remove(folder / "picture.js");
}

}  // namespace arena
