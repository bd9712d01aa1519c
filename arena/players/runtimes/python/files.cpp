#include "players/runtimes/python/python.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/python/interpreter.hpp"
#include "players/sources/names.hpp"
#include "players/sources/walk.hpp"

namespace arena::python {
namespace {

// In UTF-8 with plain line ends, so that saving it otherwise makes no new bot. A file in a code page stays as
// it is, since its `coding` line tells Python which.
std::string as_python_reads(const std::string& bytes) {
  const bool is_unicode = text::encoding_of(bytes).has_mark || text::is_utf8(bytes);
  return is_unicode ? text::indented(text::decode(bytes), "") : bytes;
}

// Of several with a Player, those that another imports are its parts, and a copy is none.
std::vector<std::string> bots_among(Sources& sources) {
  std::vector<const SourceFile*> players;
  std::set<std::string> imported;
  for (const SourceFile& file : sources.files) {
    if (!outline(file.bytes).declares_bot || std::ranges::count(players, file.bytes, &SourceFile::bytes) > 0)
      continue;
    players.push_back(&file);
    for (const Outline found = outline(file.bytes); const std::string& module : found.packages) {
      if (module != fs::path(file.name).stem()) imported.insert(module);
    }
  }
  std::vector<std::string> bots;
  std::vector<std::string> parts;
  for (const SourceFile* file : players)
    (imported.contains(fs::path(file->name).stem()) ? parts : bots).push_back(file->name);
  if (bots.empty()) return parts;
  if (bots.size() == 1 && !parts.empty()) {
    add_note(sources.notes, fmt::format("{} was taken as the bot, and the Player in {} as a part of it",
                                        bots[0], text::joined(parts)));
  }
  return bots;
}

// Where no file has a Player: the file that may make one otherwise, or else was meant to.
const std::string& likeliest_bot(const std::vector<SourceFile>& files) {
  return std::ranges::max_element(files, {},
                                  [](const SourceFile& file) {
                                    const auto has = [&](const char* sign) {
                                      return file.bytes.find(sign) != std::string::npos;
                                    };
                                    return std::pair(has("Player"), has("class "));
                                  })
      ->name;
}

// The files of `module`.py or of the package `module`/, which are none if there is no such thing.
std::vector<SourceFile> module_in(const fs::path& folder, const std::string& module) {
  std::vector<SourceFile> files;
  std::size_t size = 0;
  const auto take = [&](const std::string& name) {
    files.push_back({name, as_python_reads(read_source(folder / name))});
    check_source_limits(files.size(), size += files.back().bytes.size());
  };
  if (kind_of(folder / (module + ".py")) == EntryKind::file) take(module + ".py");
  if (kind_of(folder / module) != EntryKind::folder) return files;
  walk_folder(folder / module, [&](const std::string& name, EntryKind kind) {
    if (kind == EntryKind::file && runtime().has_source(name)) take(module + '/' + name);
    return name_parts(name).size() < folder_depth_limit;
  });
  return files;
}

}  // namespace

// All the Python files, with the one that has the Player as the unit.
void choose(Sources& sources, const std::vector<std::string>& names, const ReadFile& read) {
  std::size_t size = 0;
  for (const std::string& name : names) {
    if (!runtime().has_source(name)) continue;
    sources.files.push_back({name, as_python_reads(read(name))});
    check_source_limits(sources.files.size(), size += sources.files.back().bytes.size());
  }
  std::ranges::sort(sources.files, {}, &SourceFile::name);
  const std::vector<std::string> bots = bots_among(sources);
  if (bots.size() > 1) {
    throw UnusableSources(text::printable(
        "it is unclear which bot is meant: class Player stands in each of " + text::joined(bots)));
  }
  sources.units = {bots.empty() ? likeliest_bot(sources.files) : bots.front()};
}

// The first file, and the modules and packages beside it that it imports, unless they have a Player of their
// own.
Sources gather(const std::vector<fs::path>& files) {
  const fs::path& file = files.front();
  const std::string main = file.filename();
  Sources sources{{{main, as_python_reads(read_source(file))}},
                  {main},
                  {},
                  fs::canonical(fs::absolute(file).parent_path())};
  std::set<std::string> seen{file.stem()};
  std::size_t size = 0;
  for (std::size_t next = 0; next < sources.files.size(); ++next) {
    check_source_limits(sources.files.size(), size += sources.files[next].bytes.size());
    for (const Outline found = outline(sources.files[next].bytes);
         const std::string& module : found.packages) {
      if (!seen.insert(module).second) continue;
      const std::vector<SourceFile> parts = module_in(sources.folder, module);
      if (std::ranges::none_of(parts,
                               [](const SourceFile& one) { return outline(one.bytes).declares_bot; })) {
        sources.files.insert(sources.files.end(), parts.begin(), parts.end());
      } else {
        add_note(sources.notes, fmt::format("{} was left out: it has a Player of its own; if it is a part of "
                                            "{}, name their folder instead",
                                            module, main));
      }
    }
  }
  std::ranges::sort(sources.files, {}, &SourceFile::name);
  return sources;
}

}  // namespace arena::python
