#include "plugins/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/gather.hpp"
#include "referee/story.hpp"

namespace arena::plugin {
namespace {

std::string hash_of_library(const std::string& library, const std::string& header) {
  return sha256(library + header).substr(0, game_hash_size);
}

// Messages call the sources `subject`.
fs::path compile(const Cache& cache, const Sources& sources, const std::string& subject,
                 BuildKind kind = BuildKind::game) {
  const Sandbox trusting(detect_protections(false));
  const Build build = runtime_of(sources).make_builder(trusting, cache)->build(sources, kind);
  if (!build.fault) return build.file;
  throw InputError(
      std::string(text::trim(describe_fault(subject, *build.fault) + text::joined(sources.notes, "\n"))));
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

std::string build_rules_library(const GameLibrary& game, const std::optional<SourceFile>& header) {
  if (!header)
    game.fail(
        fmt::format("has no {}.hpp beside its library, so no Python bot can be given its rules", game.name));
  const std::string unit =
      fmt::format("#include <arena/detail/rules_library.hpp>\n#include \"{}\"\n", header->name);
  const Cache cache;
  try {
    const fs::path library = compile(cache, {{{"1.cpp", unit}, *header}, {"1.cpp"}}, header->name);
    game.require_as_rules(library);
    return Cache::read(library);
  } catch (const InputError& error) {
    throw GameError(game.label, "has a header that cannot serve a Python bot", error.what());
  }
}

// From the game's sources. `kit` is as GameFolder::load has made it.
std::optional<GameKit::Files> build_without_checks(const GameKit& kit, const Sources& sources) {
  const Cache cache;
  const fs::path built = compile(cache, sources, "The game " + kit.label, BuildKind::game_without_checks);
  if (const GameLibrary library(load_compiled_code(built, kit.label), kit.label);
      library.checks || library.objection || library.opponent)
    return std::nullopt;
  GameKit::Files files{{"game.so", Cache::read(built)}, {kit.header, kit.files.at(kit.header)}};
  // The linker keeps every global that is made at loading, and this function that makes them.
  if (files["game.so"].find("_GLOBAL__sub_I_") != std::string::npos) {
    throw InputError(fmt::format(
        "The game {} has a global variable with a constructor, such as a vector or a string. Students would "
        "get it, even if only a hidden check uses it. Make it a static variable of a function.",
        kit.label));
  }
  files[origin_file] = fmt::format("{} {}\n", hash_of_library(files["game.so"], files[kit.header]), kit.hash);
  if (kit.files.contains("picture.js")) files["picture.js"] = kit.files.at("picture.js");
  return files;
}

// The first caller makes the bytes, while any others wait.
std::function<const std::string&()> made_once(std::function<std::string()> make) {
  struct Kept {
    std::mutex mutex;
    std::optional<std::string> bytes;
  };
  return [make = std::move(make), kept = std::make_shared<Kept>()]() -> const std::string& {
    const std::lock_guard lock(kept->mutex);
    return kept->bytes ? *kept->bytes : kept->bytes.emplace(make());
  };
}

}  // namespace

GameKit kit_in(const fs::path& folder, const std::string& game, const std::string& label) {
  GameKit kit{.label = label,
              .folder = folder,
              .header = game + ".hpp",
              .starter = folder / "starter",
              .rubric = folder / "rubric.yaml"};
  for (const std::string& name : std::vector<std::string>{kit.header, "picture.js", origin_file})
    kit.add_file(name);
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(folder / "bots", absent)) {
    const std::string name = "bots/" + file.filename().string();
    if (!is_code_name(name) || is_clutter(name)) continue;
    kit.add_file(name);
    if (is_source_name(name)) kit.bots[file.stem()] = file;
  }
  return kit;
}

std::string hash_of_origin(const fs::path& folder, const std::string& own) {
  const fs::path file = folder / origin_file;
  const std::string origin(text::trim(fs::is_regular_file(file) ? read_file(file, source_size_limit) : ""));
  const bool stands_in = origin.starts_with(own + ' ') && is_game_hash(origin.substr(own.size() + 1));
  return stands_in ? origin.substr(own.size() + 1) : own;
}

GameFolder::GameFolder(const fs::path& path) : folder_(fs::is_directory(path) ? path : path.parent_path()) {
  if (folder_.empty()) folder_ = ".";
  const bool is_library = !fs::is_directory(path) && path.filename() != "game.cpp";
  if (is_library || (!fs::exists(folder_ / "game.cpp") && fs::exists(folder_ / "game.so"))) {
    library_file_ = is_library ? path : folder_ / "game.so";
    library_ = read_file(library_file_, library_size_limit);
    if (!library_.starts_with("\177ELF"))
      throw InputError(path.string() + " is no game: name a game's folder, or its library (.so)");
  } else if (!fs::exists(folder_ / "game.cpp")) {
    throw InputError(
        path.string() +
        " is no game: it has no game.cpp or game.py. `arena new game NAME` writes one that has.");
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
  return hash_of_origin(
      folder_,
      hash_of_library(library_, fs::is_regular_file(header) ? read_file(header, source_size_limit) : ""));
}

// A library is loaded from a copy, so that building it again cannot change a running game.
fs::path GameFolder::build(const Cache& cache, const std::string& label) const {
  if (sources_) return compile(cache, *sources_, "The game " + label);
  return cache.find_or_store(sha256(library_) + ".so", library_);
}

std::unique_ptr<PluginGame> GameFolder::load(const Cache& cache, const std::string& label) const {
  auto library = std::make_unique<GameLibrary>(load_compiled_code(build(cache, label), label), label);
  GameKit kit = kit_in(folder_, library->name, library->label);
  kit.hash = hash(library->name);

  if (!sources_) kit.files["game.so"] = library_;
  for (const SourceFile& file : sources_ ? sources_->files : std::vector<SourceFile>())
    kit.files[file.name] = file.bytes;

  const std::string& header = kit.header;
  if (sources_) {
    if (!kit.files.contains(header))
      library->fail(fmt::format("is named {}, so its students' header must be {}, which is missing",
                                library->name, header));
    require_header_to_build(cache, label, {header, kit.files.at(header)});
  }
  kit.files_for_students = [kit, sources = sources_](const GameKit::HandoutNeeds& needs) {
    return needs.with_checks ? std::optional(kit.files)
           : sources         ? build_without_checks(kit, *sources)
                             : std::nullopt;
  };
  kit.secrets = {folder_ / "game.cpp", folder_ / "game.so", folder_ / "bots"};
  if (!sources_) kit.secrets.push_back(library_file_);
  std::optional<SourceFile> public_rules;
  if (kit.files.contains(header)) public_rules = {header, kit.files.at(header)};
  kit.rules_library =
      made_once([game = library.get(), public_rules] { return build_rules_library(*game, public_rules); });
  return std::make_unique<PluginGame>(std::move(library), std::move(kit));
}

bool is_game_hash(std::string_view text) {
  return text.size() == game_hash_size && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::unique_ptr<PluginGame> load_bundled_game(const std::string& name) {
  const fs::path whole = installation::bundled_games() / (name + ".so");
  auto library = std::make_unique<GameLibrary>(load_compiled_code(whole, name), name);
  GameKit kit = kit_in(installation::example_games() / name, name, name);
  kit.rubric = installation::rubrics() / (name + ".yaml");
  if (library->checks) kit.secrets = {whole, kit.folder / "game.cpp"};
  kit.rules_library = made_once([name] {
    try {
      return read_file(installation::private_folder() / "rules" / (name + ".so"), library_size_limit);
    } catch (const InputError& error) {
      throw MachineError(error.what());
    }
  });
  return std::make_unique<PluginGame>(std::move(library), std::move(kit));
}

}  // namespace arena::plugin
