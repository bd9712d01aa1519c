// A Python bot is compiled in its own confined process, each time it loads. Building it only packs its files.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "players/building/search_paths.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena {
namespace {

// No file of a bot's can have such a name.
constexpr auto game_entry = "/game";
constexpr auto library_entry = "/game.so";

struct Interpreter {
  fs::path program;
  std::string version;
  std::set<fs::path> folders;
  std::string absence;  // why there is none
};

// Strings hash alike in every run, and so do objects where addresses can be fixed. That keeps sets in order.
Invocation python_command(const fs::path& program) {
  std::vector<std::string> environment = SearchPaths::of(program).environment();
  environment.emplace_back("PYTHONHASHSEED=0");
  return {.program = program,
          .arguments = {"-S", "-s", "-B", "-Xutf8", installation::private_folder() / "python" / "main.py"},
          .environment = environment,
          .fixed_addresses = true};
}

// The system's comes first: under root, bots run as a user who may not reach one in a home folder.
Interpreter find_interpreter() {
  std::vector<std::string> names{"/usr/bin/python3", "python3",    "python3.13",
                                 "python3.12",       "python3.11", "python3.10"};
  std::string trouble = "none was found";
  if (const std::string chosen = environment_variable("ARENA_PYTHON"); !chosen.empty()) {
    names = {chosen};
    trouble = fmt::format("ARENA_PYTHON names {}, which was not found", text::in_quotes(chosen));
  }
  for (const std::string& name : names) {
    const std::optional<fs::path> program = find_program(name);
    if (!program) continue;
    Invocation command = python_command(*program);
    command.arguments.emplace_back("describe");
    const Finished described = run_to_end(command);
    const std::vector<std::string_view> lines = text::lines(described.output);
    if (described.status == 0 && !lines.empty())
      return {*program, std::string(lines[0]), {lines.begin() + 1, lines.end()}};
    trouble =
        fmt::format("{} will not do ({})", program->string(), lines.empty() ? "it failed" : lines.back());
  }
  return {.absence = fmt::format("a Python bot needs CPython 3.10 or later, but {}. Install the package "
                                 "python3, or name an interpreter in ARENA_PYTHON.",
                                 trouble)};
}

const Interpreter& interpreter() {
  static const Interpreter found = find_interpreter();
  if (!found.absence.empty()) throw MachineError(found.absence);
  return found;
}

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

  std::string version() override { return interpreter().version; }

  // As host/python/arena_host/loading.py reads it. A loader ignores what follows a library.
  Build build(const Sources& sources, BuildKind /*kind*/) override {
    interpreter();
    std::string packed;
    nlohmann::json bot{{"main", sources.units.at(0)}, {"game", ""}, {"predefined", sources.predefined}};
    for (const auto& [name, bytes] : sources.files) {
      if (name == library_entry) {
        packed = bytes;
      } else {
        (name == game_entry ? bot["game"] : bot["files"][name]) = bytes;
      }
    }
    using namespace std::string_literals;
    packed += "\0ARENA-PYTHON\0"s + bot.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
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
  folders.insert(interpreter().folders.begin(), interpreter().folders.end());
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
                                       .host = [] { return python_command(interpreter().program); },
                                       .policy = {.filter = python_filter, .readable = pythons_folders}};

}  // namespace arena
