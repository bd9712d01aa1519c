#include "players/runtimes/gather.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

bool has_bot_in(const Runtime& runtime, const std::vector<std::string>& names, const ReadFile& read) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return runtime.has_file(name) && runtime.outline(read(name)).declares_bot;
  });
}

// Where no bot can be seen, zero bytes are the likely cause.
void refuse_unmarked_utf16(const Sources& sources) {
  const auto wide = std::ranges::find_if(sources.files, [](const SourceFile& file) {
    return is_source_name(file.name) && file.bytes.find('\0') != std::string::npos;
  });
  if (wide == sources.files.end() || std::ranges::any_of(sources.files, declares_a_bot)) return;
  throw UnusableSources(text::in_quotes(wide->name) +
                        " is not text in UTF-8: it has zero bytes, as UTF-16 has. Save it as UTF-8");
}

// The first language with a bot, or else with a source file.
void choose_among(Sources& sources, const std::vector<std::string>& names, const ReadFile& read) {
  const auto has_any = [&](auto fits) {
    return [&names, fits](const Runtime* runtime) {
      return std::ranges::any_of(names, [&](const std::string& name) { return (runtime->*fits)(name); });
    };
  };
  std::vector<const Runtime*> present;
  std::ranges::copy_if(runtimes(), std::back_inserter(present), has_any(&Runtime::has_file));
  if (present.empty()) present = {&default_runtime()};
  auto meant = std::ranges::find_if(present, [&](const Runtime* runtime) {
    return present.size() == 1 || has_bot_in(*runtime, names, read);
  });
  if (meant == present.end()) meant = std::ranges::find_if(present, has_any(&Runtime::has_source));
  if (meant == present.end()) meant = present.begin();
  (*meant)->choose(sources, names, read);
  refuse_unmarked_utf16(sources);
  for (auto other = present.begin(); other != meant; ++other)
    add_note(sources.notes, fmt::format("the {} files were left out: none of them has {}", (*other)->name,
                                        (*other)->bot_mark));
}

// All but those that the code includes.
void add_data(Sources& sources, const std::vector<std::string>& names,
              const std::function<std::shared_ptr<const DataFile>(const std::string& name)>& data_of) {
  std::set<std::string> taken;
  for (const SourceFile& file : sources.files) taken.insert(file.name);
  for (const std::string& name : names) {
    if (is_data_name(name) && !taken.contains(name)) sources.files.push_back({name, "", data_of(name)});
  }
  if (sources.has_data()) std::ranges::sort(sources.files, {}, &SourceFile::name);
}

Sources gather_folder(const fs::path& folder, std::size_t data_limit) {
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
  choose_among(sources, names, [&](const std::string& name) { return read_source(folder / name); });
  std::size_t size = 0;
  for (const std::string& name : names) {
    size += is_data_name(name) ? fs::file_size(folder / name) : 0;
    if (size > data_limit) throw UnusableSources(text::printable(too_much_data(name, data_limit)));
  }
  add_data(sources, names, [&](const std::string& name) {
    return DataFile::set_aside(read_file(folder / name, data_limit));
  });
  return sources;
}

}  // namespace

Sources gather_sources(const std::vector<fs::path>& paths, std::size_t data_limit) {
  if (paths.empty()) throw InputError("name a source file or a folder");
  for (const fs::path& path : paths) {
    std::error_code error;
    if (!fs::exists(fs::status(path, error))) fail_on_path(path.string() + ": cannot be read", error.value());
  }
  if (paths.size() == 1 && fs::is_directory(paths[0])) return gather_folder(paths[0], data_limit);
  for (const fs::path& path : paths) {
    if (fs::is_directory(path)) throw InputError(path.string() + ": name either one folder or source files");
    if (!fs::is_regular_file(path)) throw InputError(path.string() + ": is not an ordinary file");
  }
  Sources sources = runtime_of(paths[0]).gather(paths);
  refuse_unmarked_utf16(sources);
  return sources;
}

Sources choose_sources(std::vector<SourceFile> files) {
  std::map<std::string, SourceFile> by_name;
  std::vector<std::string> names;
  for (SourceFile& file : files) {
    const std::string name = contained_name(file.name).value_or("");
    if (name.empty()) throw UnusableSources("the path " + text::in_quotes(file.name) + " leaves its folder");
    if (is_clutter(name)) continue;
    if (!by_name.contains(name)) {
      names.push_back(name);
      check_entry_limits(names.size(), name);
      by_name[name] = std::move(file);
    } else if (is_code_name(name) && by_name[name].bytes != file.bytes) {
      throw UnusableSources("there are two different files named " + text::in_quotes(name));
    }
  }
  std::ranges::sort(names);
  Sources sources;
  const auto named = [&](const std::string& name) -> const SourceFile& {
    const auto beneath = by_name.lower_bound(name + "/");
    if (beneath != by_name.end() && beneath->first.starts_with(name + "/")) {
      throw UnusableSources(text::in_quotes(name) + " is both a file and a folder");
    }
    return by_name[name];
  };
  choose_among(sources, names, [&](const std::string& name) { return named(name).contents(); });
  add_data(sources, names, [&](const std::string& name) {
    return named(name).data ? named(name).data : std::make_shared<const DataFile>(named(name).bytes);
  });
  return sources;
}

}  // namespace arena
