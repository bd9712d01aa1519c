// Building a Python bot only copies its files to a folder.
#include <nlohmann/json.hpp>

#include "base/system/hashing.hpp"
#include "players/runtimes/python/interpreter.hpp"
#include "players/runtimes/python/python.hpp"

namespace arena::python {
namespace {

// No file of a bot's can have such a name.
constexpr auto game_entry = "/game";
constexpr auto library_entry = "/game.so";
constexpr std::string_view rules_folder = "__game__/";  // among its files

class PythonBuilder final : public Builder {
 public:
  PythonBuilder(const Sandbox& sandbox, const Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  std::string version(const Packages& packages) override { return interpreter(packages).version; }

  // As host/python/arena_host/loading.py reads it. A loader ignores what follows a library.
  Build build(const Sources& sources, BuildKind /*kind*/) override {
    interpreter();
    std::string packed;
    std::vector<SourceFile> own;
    // The hash tells one bot's program from another's.
    Json bot{{"main", sources.units.at(0)},
             {"game", ""},
             {"rules", ""},
             {"predefined", sources.predefined},
             {"hash", sources.hash()}};
    for (const auto& [name, bytes, data] : sources.files) {
      if (name == library_entry) {
        packed = bytes;
      } else if (name == game_entry) {
        bot["game"] = bytes;
      } else {
        own.push_back({name, bytes, data});
        if (name.starts_with(rules_folder)) bot["rules"] = rules_folder;
      }
    }
    using namespace std::string_literals;
    packed += "\0ARENA-PYTHON\0"s + bot.dump(-1, ' ', true, Json::error_handler_t::replace);
    return {.file = cache_.find_or_store(sha256(packed) + ".pybot", packed),
            .folder = sandbox_.make_folder(own, sources.units[0])};
  }

  Build build_sound_bot(bool /*afresh*/) override {
    // It needs modules that the warm host has not loaded: one in Python, and one that is usually a library.
    constexpr auto source = "import colorsys, decimal\nclass Player:\n  def loadout(self, encounter): pass\n";
    return build({{{"sound.py", source}}, {"sound.py"}}, BuildKind::optimised);
  }

 private:
  const Sandbox& sandbox_;
  const Cache& cache_;
};

}  // namespace

// Never the whole game: a bot can call whatever its process holds.
Sources with_games_rules(Sources sources, const Game& game) {
  sources.files.push_back({game_entry, game.name()});
  std::erase_if(sources.files, [](const SourceFile& file) { return file.name.starts_with(rules_folder); });
  for (const auto& [name, bytes] : game.kit().python_rules)
    sources.files.push_back({std::string(rules_folder) + name, bytes});
  if (game.kit().rules_library) sources.files.push_back({library_entry, game.kit().rules_library()});
  return sources;
}

std::unique_ptr<Builder> make_builder(const Sandbox& sandbox, const Cache& cache) {
  return std::make_unique<PythonBuilder>(sandbox, cache);
}

}  // namespace arena::python
