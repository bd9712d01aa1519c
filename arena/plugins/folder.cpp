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
#include "referee/story.hpp"

namespace arena::plugin {
namespace {

// Besides what the game was made from, which `kit` has.
void add_other_files(GameKit& kit, const std::string& game) {
  std::vector<std::string> names{game + ".hpp", "picture.js"};
  std::error_code absent;
  for (const fs::directory_entry& bot : fs::directory_iterator(kit.folder / "bots", absent)) {
    const std::string name = "bots/" + bot.path().filename().string();
    if (is_code_or_python_name(name) && !is_clutter(name)) names.push_back(name);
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

// Messages call the sources `subject`.
fs::path compile(const Cache& cache, const Sources& sources, const std::string& subject) {
  const Sandbox trusting(detect_protections(false));
  const Build build = make_cpp_builder(trusting, cache)->build(sources, BuildKind::game);
  if (!build.fault) return build.file;
  console::warn(sources.notes);
  throw InputError(std::string(text::trim(describe_fault(subject, *build.fault))));
}

// One that builds only as a part of game.cpp would fail every student's bot. A bot may have several files.
void require_header_to_build(const Cache& cache, const std::string& label, const SourceFile& header) {
  const std::string inclusion = fmt::format("#include \"{}\"\n", header.name);
  const std::string subject =
      fmt::format("The game {} gives students only {}, which by itself", label, header.name);
  try {
    compile(cache, {{{"1.cpp", inclusion}, {"2.cpp", inclusion}, header}, {"1.cpp", "2.cpp"}}, subject);
  } catch (const InputError&) {
    compile(cache, {{{"1.cpp", inclusion}, header}, {"1.cpp"}}, subject);  // to show each error once
    throw;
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

std::string GameFolder::hash(const std::string& game) const {
  if (sources_) return sources_->hash().substr(0, game_hash_size);
  const fs::path header = folder_ / (game + ".hpp");
  const std::string header_bytes = fs::is_regular_file(header) ? read_file(header, source_size_limit) : "";
  return sha256(library_ + header_bytes).substr(0, game_hash_size);
}

// A library is loaded from a copy, so that building it again cannot change a running game.
fs::path GameFolder::build(const Cache& cache, const std::string& label) const {
  if (sources_) return compile(cache, *sources_, "The game " + label);
  return cache.find_or_store(sha256(library_) + ".so", library_);
}

std::unique_ptr<PluginGame> GameFolder::load(const Cache& cache, const std::string& label) const {
  GameKit kit{.folder = folder_, .library = build(cache, label)};
  auto library = std::make_unique<GameLibrary>(kit.library, label);
  require_usable_name(*library);
  kit.hash = hash(library->name);

  if (!sources_) kit.files["game.so"] = library_;
  for (const SourceFile& file : sources_ ? sources_->files : std::vector<SourceFile>())
    kit.files[file.name] = file.bytes;
  add_other_files(kit, library->name);

  const std::string header = library->name + ".hpp";
  if (!kit.files.contains(header)) {
    const std::string lack = fmt::format("is named {}, so its students' header must be {}, which is missing",
                                         library->name, header);
    if (sources_) library->fail(lack);
    console::warn(
        fmt::format("the game {} {}; a bot without its own copy will not build", library->label, lack));
  } else if (sources_) {
    require_header_to_build(cache, label, {header, kit.files.at(header)});
  }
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
