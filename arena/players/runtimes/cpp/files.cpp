#include <algorithm>

#include "players/runtimes/cpp/cpp.hpp"
#include "players/runtimes/cpp/includes.hpp"

namespace arena::cpp {
namespace {

void fill_sources(Sources& sources, const std::vector<std::string>& names, const FileSupply& supply) {
  CodeFiles files = read_code(names, supply, sources.notes);
  if (files.empty()) throw NoSource(sources.notes.empty() ? "" : "; " + sources.notes.front());
  sources.units = choose_units(files, sources.notes);
  for (auto& [name, file] : files) sources.files.push_back({name, std::move(file.bytes)});
}

}  // namespace

void choose(Sources& sources, const std::vector<std::string>& names, const ReadFile& read) {
  std::vector<std::string> code = names;
  std::erase_if(code, [](const std::string& name) { return !runtime().has_file(name); });
  fill_sources(sources, code, {IncludeFinder(names), read});
}

Sources gather(const std::vector<fs::path>& files) {
  std::vector<fs::path> absolute = files;
  for (fs::path& file : absolute) file = fs::canonical(fs::absolute(file).parent_path()) / file.filename();
  Sources sources{.folder = common_folder(absolute)};
  std::vector<std::string> names;
  names.reserve(absolute.size());
  for (const fs::path& file : absolute) names.push_back(file.lexically_relative(sources.folder).string());
  fill_sources(sources, names, supply_beside(sources.folder, names, sources.notes));
  return sources;
}

}  // namespace arena::cpp
