#include "plugins/python_folder.hpp"

#include <fmt/core.h>

#include "base/config/yaml.hpp"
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
  kit.packages = facts.packages;
  auto library = std::make_unique<GameLibrary>(python_code(std::move(running), facts, log), kit.label);
  library->position_in_cpp = facts.name + "_game::Position";
  return std::make_unique<PluginGame>(std::move(library), std::move(kit));
}

// A game that is played at random, to see which files it takes and how its games go.
class Rehearsal {
 public:
  Rehearsal(const Files& sources, const std::string& label)
      : folder_(copy_of(sources, cache_)), facts_(describe_python_game(*folder_, label)) {
    write_temporary_file(log_, "");
    game_ = make_game(folder_, facts_, {.label = label}, log_);
  }

  const PythonFacts& facts() const { return facts_; }

  std::size_t course(const config::Value& rules, std::uint64_t seed) const {
    const RandomGames plan{.games = 8, .moves = 2000, .seed = seed, .thorough = true};
    return play_random_games(*game_, *game_->read_rules(rules, seed), plan).course;
  }

  // Beyond those of its imports. A game may draw its files by chance, so this goes on while new ones come.
  std::set<std::string> files_read(const std::vector<config::Value>& all_rules) const {
    std::set<std::string> names;
    for (const config::Value& rules : all_rules) {
      for (std::uint64_t seed = 1, last_seed = 10; seed <= last_seed; ++seed) {
        course(rules, seed);
        const std::size_t before = names.size();
        const std::string read = read_file(log_, file_size_limit);
        for (const std::string_view name : text::lines(read)) names.emplace(name);
        if (seed > 1 && names.size() > before) last_seed = seed + 10 * names.size();
      }
    }
    return names;
  }

 private:
  Cache cache_;
  TemporaryFolder notes_{cache_.workspaces()};
  fs::path log_ = notes_.path() / "files";
  std::shared_ptr<const fs::path> folder_;
  PythonFacts facts_;
  std::unique_ptr<PluginGame> game_;
};

std::optional<Files> files_for_students(const GameKit& kit, const Files& whole, const PythonFacts& facts,
                                        const GameKit::HandoutNeeds& needs) {
  Files files = whole;
  if (!needs.with_checks)
    files["game.py"] = source_without_checks(*copy_of(whole, Cache()), facts, kit.label);
  const std::string label = kit.label + ", as students would get it,";
  const Rehearsal open(files, label);
  if (!needs.with_checks && std::ranges::count(open.facts().functions, "checks") > 0) return std::nullopt;

  const std::set<std::string> own = open.files_read(needs.own_rules);
  const std::set<std::string> with_defaults = open.files_read({config::Value()});
  const Rehearsal real(whole, kit.label);
  for (const std::string& name : real.files_read(needs.secret_rules)) {
    if (own.contains(name) || !with_defaults.contains(name)) continue;
    throw InputError(
        fmt::format("students would get {}, which only a test that they cannot run needs, since {} reads it "
                    "under its default "
                    "rules. Make the students' data the default.",
                    name, kit.label));
  }
  std::erase_if(files, [&](const auto& file) {
    return !with_defaults.contains(file.first) &&
           std::ranges::count(open.facts().imported_files, file.first) == 0;
  });

  const Rehearsal given(files, label);
  for (const config::Value& rules : needs.own_rules) {
    if (given.course(rules, 1) == real.course(rules, 1)) continue;
    throw InputError(
        fmt::format("{} would play otherwise than the real one. Its referee and openings must not depend on "
                    "the code of its "
                    "checks, or on files that they do not read.",
                    label));
  }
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
