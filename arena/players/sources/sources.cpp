#include "players/sources/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/sources/includes.hpp"
#include "players/sources/names.hpp"
#include "players/sources/python.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

void fill_sources(Sources& sources, const std::vector<std::string>& names, const FileSupply& supply) {
  CodeFiles files = read_code(names, supply, sources.notes);
  if (files.empty()) throw NoSource(sources.notes.empty() ? "" : "; " + sources.notes.front());
  sources.units = choose_units(files, sources.notes);
  for (auto& [name, file] : files) sources.files.push_back({name, std::move(file.bytes)});
}

std::vector<std::string> code_among(std::vector<std::string> names) {
  std::erase_if(names, [](const std::string& name) { return !is_code_name(name); });
  return names;
}

// A C++ bot may have scripts beside it, so Python is chosen only where no C++ file has ARENA_BOT.
void choose_among(Sources& sources, const std::vector<std::string>& names, const ReadFile& read) {
  std::vector<std::string> scripts;
  std::ranges::copy_if(names, std::back_inserter(scripts), is_python_name);
  const std::vector<std::string> code = code_among(names);
  const auto declares_bot = [&](const std::string& name) {
    return outline_of(text::decode(read(name))).declares_bot;
  };
  if (!scripts.empty() && std::ranges::none_of(code, declares_bot)) {
    Sources python = sources;
    if (fill_python_sources(python, scripts, read) || std::ranges::none_of(code, is_source_name)) {
      sources = std::move(python);
      if (!code.empty()) add_note(sources.notes, "the C++ files were left out: none of them has ARENA_BOT");
      return;
    }
  }
  fill_sources(sources, code, {IncludeFinder(names), read});
}

Sources gather_folder(const fs::path& folder) {
  Sources sources{.folder = fs::canonical(folder)};
  std::vector<std::string> names;
  std::size_t count = 0;
  walk_folder(folder, [&](const std::string& name, EntryKind kind) {
    check_entry_limits(++count, name);
    if (kind == EntryKind::file) {
      names.push_back(name);
    } else if (kind != EntryKind::folder) {
      add_note(sources.notes, left_out_note(name, kind));
    }
    return true;
  });
  const auto read = [&](const std::string& name) { return read_source(folder / name); };
  choose_among(sources, names, read);
  return sources;
}

Sources gather_files(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    if (fs::is_directory(path)) throw InputError(path.string() + ": name either one folder or source files");
    if (!fs::is_regular_file(path)) throw InputError(path.string() + ": is not an ordinary file");
    files.push_back(fs::canonical(fs::absolute(path).parent_path()) / path.filename());
  }
  Sources sources{.folder = common_folder(files)};
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const fs::path& file : files) names.push_back(file.lexically_relative(sources.folder).string());
  fill_sources(sources, names, supply_beside(sources.folder, names, sources.notes));
  return sources;
}

}  // namespace

std::string Sources::hash() const {
  Digest digest;
  digest.add(files.size());
  for (const SourceFile& file : files) digest.add(file.name).add(file.bytes);
  for (const std::string& unit : units) digest.add(unit);
  for (const auto& [name, code] : predefined) digest.add(name).add(code);
  return digest.hex();
}

void check_source_limits(std::size_t count, std::size_t size) {
  if (count > source_count_limit) {
    throw UnusableSources(
        fmt::format("there are more than the limit of {} source files", source_count_limit));
  }
  if (size > source_size_limit) {
    throw UnusableSources(
        fmt::format("the sources are larger than the limit of {} MiB", source_size_limit / mebibyte));
  }
}

void check_entry_limits(std::size_t count, std::string_view name) {
  constexpr std::size_t longest_part = 255;
  if (count > entry_count_limit) {
    throw UnusableSources(
        fmt::format("there are more than the limit of {} files", text::grouped(entry_count_limit)));
  }
  const std::vector<std::string> parts = name_parts(name);
  if (parts.size() > folder_depth_limit + 1) {
    throw UnusableSources(fmt::format("{} lies deeper than the limit of {} folders", text::in_quotes(name),
                                      folder_depth_limit));
  }
  if (std::ranges::any_of(parts, [](const std::string& part) { return part.size() > longest_part; })) {
    throw UnusableSources(
        fmt::format("{} has a name longer than the limit of {} bytes", text::in_quotes(name), longest_part));
  }
}

void add_note(std::vector<std::string>& notes, std::string_view note) {
  constexpr std::size_t most_notes = 40;
  if (notes.size() > most_notes) return;
  std::string shown = notes.size() == most_notes ? "further notes are not shown" : text::printable(note);
  if (std::ranges::find(notes, shown) == notes.end()) notes.push_back(std::move(shown));
}

Sources gather_sources(const std::vector<fs::path>& paths) {
  if (paths.empty()) throw InputError("name a source file or a folder");
  for (const fs::path& path : paths) {
    std::error_code error;
    if (!fs::exists(fs::status(path, error))) fail_on_path(path.string() + ": cannot be read", error.value());
  }
  if (is_python_name(paths[0]) && fs::is_regular_file(paths[0])) return gather_python_file(paths[0]);
  return paths.size() == 1 && fs::is_directory(paths[0]) ? gather_folder(paths[0]) : gather_files(paths);
}

Sources choose_sources(std::vector<SourceFile> files) {
  std::map<std::string, std::string> bytes;
  std::vector<std::string> names;
  for (SourceFile& file : files) {
    const std::string name = contained_name(file.name).value_or("");
    if (name.empty()) throw UnusableSources("the path " + text::in_quotes(file.name) + " leaves its folder");
    if (is_clutter(name)) continue;
    if (!bytes.contains(name)) {
      names.push_back(name);
      check_entry_limits(names.size(), name);
      bytes[name] = std::move(file.bytes);
    } else if (is_code_or_python_name(name) && bytes[name] != file.bytes) {
      throw UnusableSources("there are two different files named " + text::in_quotes(name));
    }
  }
  std::ranges::sort(names);
  Sources sources;
  const auto read = [&](const std::string& name) {
    const auto beneath = bytes.lower_bound(name + "/");
    if (beneath != bytes.end() && beneath->first.starts_with(name + "/")) {
      throw UnusableSources(text::in_quotes(name) + " is both a file and a folder");
    }
    return bytes[name];
  };
  choose_among(sources, names, read);
  return sources;
}

}  // namespace arena
