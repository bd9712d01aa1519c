#include "plugins/python_folder.hpp"

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "players/sources/names.hpp"
#include "plugins/folder.hpp"
#include "plugins/python_code.hpp"
#include "plugins/self_test.hpp"

namespace arena::plugin {
namespace {

using Files = GameKit::Files;

constexpr std::size_t file_size_limit = 64 * mebibyte;

// A name that ends in a slash brings all beneath it.
Files read_files(const fs::path& folder, const std::vector<std::string>& names) {
  Files files;
  for (const std::string& name : names) {
    if (fs::is_regular_file(folder / name)) files[name] = read_file(folder / name, file_size_limit);
    if (!name.ends_with('/') || !fs::is_directory(folder / name)) continue;
    for (const fs::path& file : fs::recursive_directory_iterator(folder / name)) {
      const std::string inner = file.lexically_relative(folder);
      if (fs::is_regular_file(file) && !is_clutter(inner)) files[inner] = read_file(file, file_size_limit);
    }
  }
  return files;
}

Files sources_in(const fs::path& folder, const PythonFacts& facts) {
  std::vector<std::string> names = facts.files;
  names.emplace_back("data/");
  return read_files(folder, names);
}

std::string hash_of(const Files& files) {
  Digest digest;
  for (const auto& [name, bytes] : files) digest.add(name).add(bytes);
  return digest.hex().substr(0, game_hash_size);
}

std::shared_ptr<const fs::path> copy_of(const Files& files, const Cache& cache) {
  const auto copy = std::make_shared<TemporaryFolder>(cache.workspaces());
  for (const auto& [name, bytes] : files) {
    make_folders((copy->path() / name).parent_path());
    write_temporary_file(copy->path() / name, bytes);
  }
  return {copy, &copy->path()};
}

// With all but its sources, its hash and what students get.
std::unique_ptr<PluginGame> make_game(std::shared_ptr<const fs::path> running, const PythonFacts& facts,
                                      GameKit kit, const fs::path& log = {}) {
  kit.python_rules = read_files(*running, facts.public_files);
  kit.files[kit.header] = facts.header;
  auto library = std::make_unique<GameLibrary>(python_code(std::move(running), facts, log), kit.label);
  library->position_in_cpp = facts.name + "_game::Position";
  return std::make_unique<PluginGame>(std::move(library), std::move(kit));
}

// Which files playing takes shows only by playing.
std::optional<Files> files_for_students(const GameKit& kit, Files sources, const PythonFacts& whole,
                                        bool with_checks, const std::vector<config::Value>& rules) {
  const Cache cache;
  if (!with_checks) sources["game.py"] = source_without_checks(*copy_of(sources, cache), whole, kit.label);
  const std::shared_ptr<const fs::path> copy = copy_of(sources, cache);
  const std::string label = with_checks ? kit.label : kit.label + ", without its checks,";
  const PythonFacts facts = describe_python_game(*copy, label);
  if (!with_checks && std::ranges::count(facts.functions, "checks") > 0) return std::nullopt;

  const TemporaryFolder notes(cache.workspaces());
  const fs::path log = notes.path() / "files";
  write_temporary_file(log, "");
  const auto game = make_game(copy, facts, {.label = label, .header = kit.header}, log);
  for (const config::Value& some : rules)
    play_random_games(*game, *game->read_rules(some, 1), {.games = 100, .moves = 20'000, .thorough = true});
  std::vector<std::string> names = facts.files;
  const std::string read = read_file(log, file_size_limit);
  for (const std::string_view name : text::lines(read)) names.emplace_back(name);

  Files files = read_files(*copy, names);
  files[origin_file] = fmt::format("{} {}\n", hash_of(files), kit.hash);
  if (const std::string* picture = kit.find("picture.js")) files["picture.js"] = *picture;
  return files;
}

}  // namespace

bool is_python_game(const fs::path& path) {
  std::error_code absent;
  return path.filename() == "game.py" ||
         (fs::exists(path / "game.py", absent) && !fs::exists(path / "game.cpp", absent) &&
          !fs::exists(path / "game.so", absent));
}

std::unique_ptr<PluginGame> load_python_game(const fs::path& path, const Cache& cache,
                                             const std::string& label) {
  const fs::path folder = fs::is_directory(path) ? path : path.has_parent_path() ? path.parent_path() : ".";
  const PythonFacts facts = describe_python_game(folder, label);
  const Files sources = sources_in(folder, facts);
  GameKit kit = kit_in(folder, facts.name, label);
  kit.hash = hash_of_origin(folder, hash_of(sources));
  kit.files.insert(sources.begin(), sources.end());
  kit.secrets = {folder / "bots", folder / "data"};
  for (const auto& [name, bytes] : sources) {
    if (std::ranges::count(facts.public_files, name) == 0) kit.secrets.push_back(folder / name);
  }
  kit.files_for_students = std::bind_front(files_for_students, kit, sources, facts);
  return make_game(copy_of(sources, cache), facts, std::move(kit));
}

std::unique_ptr<PluginGame> load_bundled_python_game(const std::string& name) {
  const auto folder = std::make_shared<const fs::path>(installation::example_games() / name);
  GameKit kit = kit_in(*folder, name, name);
  kit.rubric = installation::rubrics() / (name + ".yaml");
  return make_game(folder, describe_python_game(*folder, name), std::move(kit));
}

}  // namespace arena::plugin
