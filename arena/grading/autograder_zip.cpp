#include <fmt/core.h>

#include <map>

#include "course/zip.hpp"
#include "grading/autograder.hpp"
#include "system/errors.hpp"
#include "system/installation.hpp"
#include "text/escape.hpp"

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

// By absolute path. A bot brings exactly the files that the compiler would see.
std::map<fs::path, std::string> rubric_files(const Rubric& rubric) {
  std::map<fs::path, std::string> files;
  for (const fs::path& path : rubric.files) {
    if (!needs_building(path)) {
      files[normal_path(path)] = read_file(path, packed_file_limit);
      continue;
    }
    const Sources sources = gather_sources({path});
    const fs::path folder = fs::is_directory(path) ? path : path.parent_path();
    for (const SourceFile& file : sources.files) files[normal_path(folder / file.name)] = file.bytes;
  }
  return files;
}

std::string with_value(std::string script, std::string_view placeholder, const std::string& value) {
  const std::size_t place = script.find(placeholder);
  return place == std::string::npos ? script : script.replace(place, placeholder.size(), value);
}

}  // namespace

std::string autograder_zip(const Rubric& rubric, Duration platform_limit) {
  // The files keep their places relative to each other, so the rubric's own paths still hold.
  const std::map<fs::path, std::string> files = rubric_files(rubric);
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

  const fs::path scripts = installation::data_folder() / "gradescope";
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(platform_limit).count();
  for (const fs::path& script : files_beneath(scripts)) {
    const std::string text = with_value(read_file(script, packed_file_limit), "@RUBRIC@",
                                        text::shell_word(packed_name(rubric.files[0])));
    entries.push_back(
        {script.filename().string(), with_value(text, "@SECONDS@", std::to_string(seconds)), true});
  }
  entries.push_back({"arena/bin/arena", read_file(installation::program(), packed_file_limit), true});
  entries.push_back(
      {"arena-source.tar.gz", read_file(installation::data_folder() / "source.tar.gz", packed_file_limit)});
  for (const fs::path& folder : {installation::private_folder(), installation::sdk_headers() / "arena"}) {
    for (const fs::path& file : files_beneath(folder)) {
      entries.push_back({("arena" / file.lexically_relative(installation::root())).string(),
                         read_file(file, packed_file_limit), access(file.c_str(), X_OK) == 0});
    }
  }
  return make_zip(entries);
}

}  // namespace arena
