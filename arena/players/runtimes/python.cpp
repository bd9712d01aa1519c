// A Python bot is compiled in its own confined process, each time it loads. Building it only packs its files.
#include <nlohmann/json.hpp>

#include "base/system/hashing.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/python_interpreter.hpp"

namespace arena {
namespace {

// No file of a bot's can have such a name.
constexpr auto game_entry = "/game";
constexpr auto library_entry = "/game.so";

// Never the whole game: a bot can call whatever its process holds.
Sources with_games_rules(Sources sources, const Game* game) {
  if (game == nullptr) return sources;
  sources.files.push_back({game_entry, game->name()});
  if (game->kit() != nullptr) sources.files.push_back({library_entry, game->kit()->rules_library()});
  return sources;
}

class PythonBuilder final : public Builder {
 public:
  explicit PythonBuilder(const Cache& cache) : cache_(cache) {}

  std::string version() override { return python_interpreter().version; }

  // As host/python/arena_host/loading.py reads it. A loader ignores what follows a library.
  Build build(const Sources& sources, BuildKind /*kind*/) override {
    python_interpreter();
    std::string packed;
    Json bot{{"main", sources.units.at(0)}, {"game", ""}, {"predefined", sources.predefined}};
    for (const auto& [name, bytes] : sources.files) {
      if (name == library_entry) {
        packed = bytes;
      } else if (name == game_entry) {
        bot["game"] = bytes;
      } else {
        bot["files"][name] = for_python(bytes);
      }
    }
    using namespace std::string_literals;
    packed += "\0ARENA-PYTHON\0"s + bot.dump(-1, ' ', true, Json::error_handler_t::replace);
    return {cache_.find_or_store(sha256(packed) + ".pybot", packed)};
  }

  fs::path build_sound_bot(bool /*afresh*/) override {
    // It needs modules that the warm host has not loaded: one in Python, and one that is usually a library.
    constexpr auto source = "import colorsys, decimal\nclass Player:\n  def loadout(self, encounter): pass\n";
    return build({{{"sound.py", source}}, {"sound.py"}}, BuildKind::optimised).file;
  }

 private:
  const Cache& cache_;
};

std::unique_ptr<Builder> make_python_builder(const Sandbox& /*sandbox*/, const Cache& cache) {
  return std::make_unique<PythonBuilder>(cache);
}

std::set<fs::path> pythons_folders() {
  std::set<fs::path> folders = standard_library_folders();
  folders.insert(python_interpreter().folders.begin(), python_interpreter().folders.end());
  return folders;
}

}  // namespace

constinit const Runtime python_runtime{.key = "python",
                                       .name = "Python",
                                       .extension = ".py",
                                       .while_loading = "its file was run",
                                       .owns = is_python_name,
                                       .with_game = with_games_rules,
                                       .make_builder = make_python_builder,
                                       .host = [] { return python_interpreter().command; },
                                       .policy = {.filter = python_filter, .readable = pythons_folders}};

}  // namespace arena
