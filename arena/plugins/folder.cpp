#include "plugins/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/terminal/console.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "games/registry.hpp"
#include "players/building/builder.hpp"
#include "players/sources/names.hpp"
#include "players/sources/outline.hpp"
#include "referee/story.hpp"

namespace arena::plugin {
namespace {

// Besides what the game was made from, which `kit` has.
void add_other_files(GameKit& kit, const std::string& game) {
  std::vector<std::string> names{game + ".hpp", "picture.js"};
  std::error_code absent;
  for (const fs::directory_entry& bot : fs::directory_iterator(kit.folder / "bots", absent)) {
    const std::string name = "bots/" + bot.path().filename().string();
    if (is_code_name(name) && !is_clutter(name)) names.push_back(name);
  }
  for (const std::string& name : names) {
    if (fs::is_regular_file(kit.folder / name))
      kit.files.try_emplace(name, read_file(kit.folder / name, source_size_limit));
  }
}

void require_usable_name(const GameLibrary& library) {
  if (!is_game_name(library.name))
    library.fail("is named " + text::in_quotes(library.name) + ", but " + game_name_rule);
  if (std::ranges::count(games(), library.name, &Game::name) > 0)
    library.fail("is named " + library.name + ", as one of the arena's own games is");
}

void require_one_header(const GameLibrary& library, const GameKit& kit) {
  const std::string header = library.name + ".hpp";
  if (!kit.files.contains(header)) {
    library.fail(fmt::format("is named {}, so its students' header must be {}, which is missing",
                             library.name, header));
  }
  for (const Include& include : outline_of(kit.files.at(header)).includes) {
    if (include.quoted && kit.files.contains(include.spelling))
      library.fail(
          fmt::format("has {} include {}, but students get only the one header", header, include.spelling));
  }
}

}  // namespace

GameFolder::GameFolder(const fs::path& path) : folder_(fs::is_directory(path) ? path : path.parent_path()) {
  if (folder_.empty()) folder_ = ".";
  const bool is_library = !fs::is_directory(path) && path.filename() != "game.cpp";
  if (is_library || (!fs::exists(folder_ / "game.cpp") && fs::exists(folder_ / "game.so"))) {
    library_ = read_file(is_library ? path : folder_ / "game.so", library_size_limit);
    if (!library_.starts_with("\177ELF"))
      throw InputError(path.string() + " is no game: name a game's folder, or its library (.so)");
  } else if (!fs::exists(folder_ / "game.cpp")) {
    throw InputError(path.string() +
                     " is no game: it has no game.cpp. `arena new game NAME` writes one that has.");
  } else {
    try {
      sources_ = gather_sources({folder_ / "game.cpp"});
    } catch (const UnusableSources& error) {
      throw InputError(fmt::format("The game {} cannot be built: {}.", path.string(), error.what()));
    }
  }
}

std::string GameFolder::hash() const {
  return (sources_ ? sources_->hash() : sha256(library_)).substr(0, game_hash_size);
}

// A library is loaded from a copy, so that building it again cannot change a running game.
fs::path GameFolder::build(const Cache& cache, const std::string& label) const {
  if (!sources_) {
    const std::string name = sha256(library_) + ".so";
    const std::optional<fs::path> known = cache.find(name);
    return known ? *known : cache.store(name, library_);
  }
  const Sandbox trusting(detect_protections(false));
  const Build build = make_cpp_builder(trusting, cache)->build(*sources_, BuildKind::game);
  if (!build.fault) return build.file;
  console::warn(sources_->notes);
  throw InputError(std::string(text::trim(describe_fault("The game " + label, *build.fault))));
}

std::unique_ptr<PluginGame> GameFolder::load(const Cache& cache, const std::string& label) const {
  GameKit kit{.folder = folder_, .library = build(cache, label), .hash = hash()};
  auto library = std::make_unique<GameLibrary>(kit.library, label);
  require_usable_name(*library);

  if (!sources_) kit.files["game.so"] = library_;
  for (const SourceFile& file : sources_ ? sources_->files : std::vector<SourceFile>())
    kit.files[file.name] = file.bytes;
  add_other_files(kit, library->name);
  if (sources_) require_one_header(*library, kit);
  return std::make_unique<PluginGame>(std::move(library), std::move(kit));
}

std::unique_ptr<PluginGame> load_bundled_game(const std::string& name) {
  GameKit kit{.folder = installation::example_games() / name,
              .library = installation::bundled_games() / (name + ".so")};
  add_other_files(kit, name);
  auto library = std::make_unique<GameLibrary>(kit.library, name);
  return std::make_unique<PluginGame>(std::move(library), std::move(kit));
}

}  // namespace arena::plugin
