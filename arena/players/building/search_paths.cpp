#include "players/building/search_paths.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "base/system/child.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

bool is_the_systems(const fs::path& path) {
  std::error_code absent;
  const fs::path real = fs::canonical(path, absent);
  return std::ranges::any_of(std::array{"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64"},
                             [&](const char* folder) { return is_within(real, folder); });
}

std::vector<std::string> folders_in(const char* variable) {
  std::vector<std::string> folders;
  std::istringstream list(environment_variable(variable));
  std::error_code absent;
  for (std::string folder; std::getline(list, folder, ':');) {
    if (folder.starts_with('/') && fs::is_directory(folder, absent)) folders.push_back(folder);
  }
  return folders;
}

bool begins_with(const fs::path& file, std::string_view mark) {
  std::string start(mark.size(), '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  return start == mark;
}

// Moves those that the program names, and that they name in turn.
void take_named(const fs::path& program, std::set<fs::path>& scripts, std::set<fs::path>& taken) {
  std::ostringstream content;
  content << std::ifstream(program).rdbuf();
  std::vector<fs::path> named;
  std::ranges::copy_if(scripts, std::back_inserter(named), [&](const fs::path& script) {
    return content.view().find(script.filename().string()) != std::string::npos;
  });
  for (const fs::path& script : named) taken.insert(scripts.extract(script));
  for (const fs::path& script : named) take_named(script, scripts, taken);
}

}  // namespace

SearchPaths SearchPaths::of(const fs::path& program) {
  SearchPaths paths;
  if (!is_the_systems(program)) paths = {true, folders_in("PATH"), folders_in("LD_LIBRARY_PATH")};
  paths.programs.insert(paths.programs.end(), {"/usr/bin", "/bin", program.parent_path()});
  return paths;
}

std::vector<std::string> SearchPaths::environment() const {
  std::vector<std::string> variables{"PATH=" + text::joined(programs, ":")};
  if (!libraries.empty()) variables.push_back("LD_LIBRARY_PATH=" + text::joined(libraries, ":"));
  return variables;
}

std::set<fs::path> SearchPaths::runnable_files(const fs::path& program) const {
  std::set<fs::path> files;
  std::set<fs::path> scripts;
  if (!is_users) return files;
  const auto gather = [&](const std::vector<std::string>& folders, const auto& is_wanted) {
    std::error_code error;
    for (const std::string& folder : folders) {
      if (is_the_systems(folder)) continue;
      for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!entry.is_regular_file(error) || !is_wanted(entry.path())) continue;
        if (begins_with(entry, "\177ELF")) files.insert(entry);
        if (begins_with(entry, "#!")) scripts.insert(entry);
      }
    }
  };
  gather(programs, [](const fs::path& file) { return access(file.c_str(), X_OK) == 0; });
  gather(libraries,
         [](const fs::path& file) { return file.filename().string().find(".so") != std::string::npos; });
  if (!scripts.empty()) take_named(program, scripts, files);
  return files;
}

}  // namespace arena
