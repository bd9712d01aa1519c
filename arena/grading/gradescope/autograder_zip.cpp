#include <fmt/core.h>
#include <link.h>
#include <sys/auxv.h>

#include <map>
#include <set>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/gradescope/autograder.hpp"
#include "grading/rubric_costs.hpp"
#include "platforms/entries.hpp"
#include "players/runtimes/gather.hpp"

namespace arena {
namespace {

constexpr std::size_t packed_file_limit = 512 * mebibyte;

std::vector<fs::path> files_beneath(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

fs::path normal_path(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

using FileBytes = std::map<fs::path, std::string>;

// "../hw/plans.csv" needs the folders on both sides of its "..", even if nothing else there is packed.
void keep_folders_on_the_way(const fs::path& rubric_folder, const fs::path& path, FileBytes& files) {
  fs::path reached = rubric_folder;
  for (const fs::path& step : path.lexically_relative(rubric_folder)) {
    if (step == "..") {
      files.try_emplace(normal_path(reached / ".keep"));
      files.try_emplace(normal_path(reached / step / ".keep"));
    }
    reached /= step;
  }
}

// By absolute path. A bot brings exactly the files that the compiler would see.
FileBytes rubric_files(const Rubric& rubric) {
  FileBytes files;
  for (const fs::path& path : rubric.files) {
    keep_folders_on_the_way(rubric.files[0].parent_path(), path, files);
    if (path == rubric.game_path) {
      const GameKit& kit = rubric.game->kit();
      for (const auto& [name, bytes] : kit.files) files[normal_path(kit.folder / name)] = bytes;
      if (needs_building(path)) continue;
    }
    if (!needs_building(path)) {
      files[normal_path(path)] = read_file(path, packed_file_limit);
      continue;
    }
    const Sources sources = gather_sources({path});
    const fs::path folder = fs::is_directory(path) ? path : path.parent_path();
    for (const SourceFile& file : sources.files) files[normal_path(folder / file.name)] = file.contents();
  }
  return files;
}

// Reads the rubric as Gradescope will, from the packed files. Only an absolute path leads out of them.
void require_relative_paths(const Rubric& rubric, const std::vector<ZipEntry>& packed,
                            const std::string& rubric_name) {
  const TemporaryFolder copy;
  for (const ZipEntry& entry : packed) {
    make_folders((copy.path() / entry.name).parent_path());
    write_file(copy.path() / entry.name, entry.bytes);
  }
  for (const fs::path& path : read_rubric(copy.path() / rubric_name).files) {
    if (is_within(normal_path(path), normal_path(copy.path()))) continue;
    throw InputError(fmt::format(
        "{}: {} is an absolute path, which will not exist on Gradescope; write it relative to the rubric",
        rubric.files[0].string(), path.string()));
  }
}

// The files that this program runs on, by their names in arena/runtime/: its loader and its shared libraries.
std::map<fs::path, fs::path> runtime_files() {
  std::map<fs::path, fs::path> files;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        const fs::path path = library->dlpi_name;
        const fs::path name = library->dlpi_addr == getauxval(AT_BASE) ? "ld.so" : path.filename();
        if (path.has_parent_path()) static_cast<decltype(files)*>(found)->emplace(name, path);
        return 0;
      },
      &files);
  return files;
}

}  // namespace

std::string autograder_zip(const Rubric& rubric, Duration platform_limit) {
  // The files keep their places relative to each other, so the rubric's own paths still hold.
  const FileBytes files = rubric_files(rubric);
  fs::path common = normal_path(rubric.files[0]).parent_path();
  for (const auto& [path, bytes] : files) {
    while (!is_within(path, common)) common = common.parent_path();
  }
  const auto packed_name = [&](const fs::path& path) {
    return ("rubric" / normal_path(path).lexically_relative(common)).string();
  };
  std::vector<ZipEntry> entries;
  entries.reserve(files.size());
  for (const auto& [path, bytes] : files) entries.push_back({packed_name(path), bytes});
  require_relative_paths(rubric, entries, packed_name(rubric.files[0]));

  const fs::path scripts = installation::data_folder() / "gradescope";
  const auto seconds = [](Duration time) {
    return std::to_string(std::chrono::duration_cast<std::chrono::seconds>(time).count());
  };
  std::set<std::string> packages;
  const auto install = [&](const Runtime& language, const Limits& limits) {
    for (const std::string& package : language.debian_packages(limits.packages)) packages.insert(package);
  };
  install(default_runtime(), {});
  if (const GameKit& kit = rubric.game->kit(); !kit.python_rules.empty())
    install(runtime_of(kit.rules_file()), {.packages = kit.packages});
  for (const Runtime* language : rubric.languages) install(*language, rubric.loading_limits());
  for (const auto& opponent : rubric.opponents) {
    install(*opponent->bot.program.runtime, rubric.loading_limits());
    install(*opponent->bot.program.runtime, opponent->widest);
  }
  for (const fs::path& script : files_beneath(scripts)) {
    std::string filled =
        text::replaced(read_file(script, packed_file_limit), "@SECONDS@", seconds(platform_limit));
    filled = text::replaced(filled, "@SECONDS_FOR_TESTS@", seconds(time_for_tests(platform_limit)));
    filled = text::replaced(filled, "@PACKAGES@",
                            text::joined(std::vector(packages.begin(), packages.end()), " "));
    filled = text::replaced(filled, "@RUBRIC@", text::shell_word(packed_name(rubric.files[0])));
    entries.push_back({script.filename().string(), filled, true});
  }
  const auto pack = [&](const fs::path& name, const fs::path& file) {
    entries.push_back({name.string(), read_file(file, packed_file_limit), access(file.c_str(), X_OK) == 0});
  };
  // setup.sh gives each .program's usual name to a script, which starts it on the packed runtime.
  // The portable archive has such scripts already.
  const bool is_portable = is_there(installation::host().concat(".program"));
  pack("arena/bin/arena.program",
       is_portable ? installation::root() / "bin/arena.program" : installation::program());
  for (const fs::path& folder :
       {installation::private_folder(), installation::example_games(), installation::starters(),
        installation::python_sdk(), installation::sdk_headers() / "arena"}) {
    for (const fs::path& file : files_beneath(folder)) {
      if (is_portable && file == installation::host()) continue;
      fs::path name = "arena" / file.lexically_relative(installation::root());
      pack(file == installation::host() ? name.concat(".program") : name, file);
    }
  }
  for (const auto& [name, file] : runtime_files()) pack("arena/runtime" / name, file);
  pack("arena-source.tar.gz", installation::data_folder() / "source.tar.gz");
  return make_zip(entries);
}

}  // namespace arena
