#include "platforms/submissions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "platforms/collector.hpp"
#include "platforms/layout.hpp"
#include "players/runtimes/gather.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

struct Collection {
  std::map<std::string, Collector> students;  // by id
  Collector loose_headers;
  std::string first_name_not_in_utf8;
};

bool is_loose_header(const Item& item) { return !item.is_in_folder() && is_header_name(item.name); }

// An archive can be read only in its own order, and each entry only once, though a group shares it.
Collection collect(const fs::path& download, const Layout& layout, std::size_t data_limit) {
  struct Claim {
    std::string name;
    std::size_t rank;
  };
  Collection collection;
  std::map<std::string, std::map<Collector*, Claim>> claims;
  for (const auto& [id, upload] : layout.uploads) {
    Collector& collector = collection.students.emplace(id, data_limit).first->second;
    if (!upload.submission.review_reason.empty()) collector.refuse(upload.submission.review_reason);
    std::size_t rank = 0;
    for (const Item& item : upload.items) claims[item.entry][&collector] = {item.name, rank++};
  }
  for (const Item& item : layout.strays) {
    if (layout.name == "plain" && is_loose_header(item))
      claims[item.entry][&collection.loose_headers] = {item.name, 0};
  }
  visit_entries(download, [&](const Entry& entry) {
    if (!entry.is_named_in_utf8 && collection.first_name_not_in_utf8.empty())
      collection.first_name_not_in_utf8 = entry.name;
    bool was_read = false;
    std::optional<std::string> bytes;
    Entry shared = entry;
    shared.read = [&](std::size_t limit) {
      if (!was_read) bytes = entry.read(limit);
      was_read = true;
      return bytes;
    };
    for (const auto& [collector, claim] : claims[entry.name]) collector->add(claim.name, shared, claim.rank);
  });
  return collection;
}

// A loose source file brings the headers that it includes from beside it, as it does on the command line.
void bring_loose_headers(std::vector<SourceFile>& files, const std::vector<SourceFile>& headers,
                         std::set<std::string>& used) {
  std::map<std::string, const SourceFile*> by_name;
  for (const SourceFile& header : headers) by_name[folded_name(header.name)] = &header;
  for (const SourceFile& file : files) by_name.erase(folded_name(base_name(file.name)));
  for (std::size_t i = 0; i < files.size() && !by_name.empty(); ++i) {
    for (const Outline outline = outline_of(files[i]); const std::string& part : outline.parts) {
      const auto header = by_name.find(folded_name(contained_name(part).value_or("")));
      if (header == by_name.end()) continue;
      files.push_back(*header->second);
      used.insert(header->second->name);
      by_name.erase(header);
    }
  }
}

// Where the sources lie under their own names, if they do.
fs::path folder_on_disk(const fs::path& download, const std::vector<Item>& items, const Sources& sources) {
  const std::string& unit = sources.units.front();
  for (const Item& item : items) {
    if (!("/" + item.entry).ends_with("/" + unit)) continue;
    std::error_code error;
    fs::path folder = fs::canonical(download / item.entry.substr(0, item.entry.size() - unit.size()), error);
    const auto lies_there = [&](const SourceFile& file) {
      return kind_of(folder / file.name) == EntryKind::file;
    };
    if (!error && std::ranges::all_of(sources.files, lies_there)) return folder;
  }
  return {};
}

void warn_of_strays(const std::vector<Item>& strays, const std::set<std::string>& used, Download& download) {
  std::set<std::string> shown;
  for (const Item& item : strays) {
    if (used.contains(item.name)) continue;
    const std::string name = could_be_student(item) ? item.top() : item.entry;
    if (!shown.insert(name).second) continue;
    add_note(download.warnings, fmt::format("{} was left out: in the {} layout it belongs to no student",
                                            text::in_quotes(name), download.layout));
  }
}

Download assemble(const fs::path& path, const Layout& layout, std::size_t data_limit) {
  Collection collection = collect(path, layout, data_limit);
  const std::vector<SourceFile> loose_headers = collection.loose_headers.take_files();
  std::set<std::string> used_headers;
  Download download{.layout = layout.name};
  for (const auto& [id, upload] : layout.uploads) {
    Submission& submission = download.submissions.emplace_back(upload.submission);
    submission.provenance.layout = layout.name;
    for (std::string& note : submission.notes) note = text::printable(note);
    Collector& collector = collection.students[id];
    std::vector<SourceFile> files = collector.take_files();
    const auto is_loose_source = [&](const Item& item) {
      return is_source_name(item.name) && bare_name(item.name) == submission.id;
    };
    if (std::ranges::any_of(upload.items, is_loose_source))
      bring_loose_headers(files, loose_headers, used_headers);
    collector.finish(std::move(files), submission);
    if (submission.sources)
      submission.sources->folder = folder_on_disk(path, upload.items, *submission.sources);
  }
  for (const std::string& warning : layout.warnings) add_note(download.warnings, warning);
  warn_of_strays(layout.strays, used_headers, download);
  if (!collection.first_name_not_in_utf8.empty()) {
    add_note(
        download.warnings,
        fmt::format(
            "names such as {} are not in UTF-8, so the letters that cannot be known are written as codes; "
            "to get them right, unpack the archive where it was made, and name the folder",
            text::in_quotes(collection.first_name_not_in_utf8)));
  }
  return download;
}

}  // namespace

std::string layout_advice(const Download& download) {
  return fmt::format(
      "the {} layout is a guess from the files' names; if it is wrong, give --layout one of: {}",
      download.layout, text::joined(layout_names));
}

Download read_download(const fs::path& folder_or_archive, const std::string& layout, std::size_t data_limit) {
  const std::string path = folder_or_archive.string();
  if (is_code_name(folder_or_archive) && !fs::is_directory(folder_or_archive)) {
    throw InputError(path + ": is one source file; name the folder or archive that holds the class");
  }
  try {
    const Layout found = recognise_layout(folder_or_archive, layout);
    if (!layout.empty() && found.name != layout)
      throw InputError(fmt::format("{}: no name in it fits --layout {}", path, layout));
    Download download = assemble(folder_or_archive, found, data_limit);
    if (download.submissions.empty()) {
      throw InputError(path +
                       ": holds no submission; each student needs a folder, a source file or an archive" +
                       (layout.empty() ? ", or names that fit a platform's --layout" : ""));
    }
    const bool is_doubtful =
        found.has_rival || std::ranges::any_of(found.strays, could_be_student) ||
        std::ranges::none_of(download.submissions, [](auto& one) { return one.sources.has_value(); });
    if (layout.empty() && is_doubtful) download.warnings.push_back(layout_advice(download));
    if (download.layout == "plain" && download.submissions.size() == 1 && !download.submissions[0].sources) {
      download.warnings.push_back(text::in_quotes(download.submissions[0].id) +
                                  " was taken for one student; if it holds the class, name it instead");
    }
    return download;
  } catch (const BadArchive& fault) {
    throw InputError(
        fmt::format("{}: {}; download it again, or unpack it and name the folder", path, fault.what()));
  }
}

Submission read_submission(const fs::path& folder_file_or_archive, std::size_t data_limit) {
  std::error_code error;
  const fs::path path = fs::canonical(folder_file_or_archive, error);
  if (error) fail_on_path(folder_file_or_archive.string() + ": cannot be read", error.value());
  const bool is_folder = fs::is_directory(path);
  const std::string name = readable_name((is_folder ? path : folder_file_or_archive).filename().string());
  const std::string id = is_folder ? name : bare_name(name);
  Submission submission{.id = id, .name = id};
  Collector collector(data_limit);
  std::vector<Item> items;
  try {
    if (!is_folder && !is_archive_name(name)) {
      submission.sources = gather_sources({folder_file_or_archive});
      submission.notes = submission.sources->notes;
      return submission;
    }
    if (is_folder) {
      visit_entries(path, [&](const Entry& entry) {
        collector.add(entry.name, entry);
        items.push_back({entry.name, entry.name});
      });
    } else {
      collector.add(name, file_entry(name, path));
    }
  } catch (const UnusableSources& refusal) {
    collector.refuse(refusal.what());
  } catch (const InputError& unreadable) {
    collector.refuse(unreadable.what());
  }
  collector.finish(collector.take_files(), submission);
  if (submission.sources) submission.sources->folder = folder_on_disk(path, items, *submission.sources);
  return submission;
}

}  // namespace arena
