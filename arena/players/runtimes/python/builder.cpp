// Building a Python bot only packs its files.
#include <nlohmann/json.hpp>

#include "base/system/hashing.hpp"
#include "players/runtimes/python/interpreter.hpp"
#include "players/runtimes/python/python.hpp"

namespace arena::python {
namespace {

// No file of a bot's can have such a name.
constexpr auto game_entry = "/game";
constexpr auto library_entry = "/game.so";

class PythonBuilder final : public Builder {
 public:
  explicit PythonBuilder(const Cache& cache) : cache_(cache) {}

  std::string version() override { return interpreter().version; }

  // As host/python/arena_host/loading.py reads it. A loader ignores what follows a library.
  Build build(const Sources& sources, BuildKind /*kind*/) override {
    interpreter();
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

}  // namespace

// Never the whole game: a bot can call whatever its process holds.
Sources with_games_rules(Sources sources, const Game& game) {
  sources.files.push_back({game_entry, game.name()});
  if (game.kit().rules_library) sources.files.push_back({library_entry, game.kit().rules_library()});
  return sources;
}

std::unique_ptr<Builder> make_builder(const Sandbox& /*sandbox*/, const Cache& cache) {
  return std::make_unique<PythonBuilder>(cache);
}

}  // namespace arena::python
