#include "grading/store/exports.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "grading/store/history.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

// The hashes of history/'s files and of an inherited history.csv, by name.
std::map<std::string, std::string> history_files(const GradingRecord& record) {
  std::map<std::string, std::string> files = record.inherited_files();
  std::string previous;
  for (const Grading& grading : record.gradings()) {
    if (!grading.earlier_grades.empty()) files[grading.earlier_grades] = previous;
    previous = grading.grades;
  }
  return files;
}

bool is_in_record(const Record& record, const fs::path& file) {
  try {
    return record.has(read_file(file, source_size_limit));
  } catch (const InputError&) {
    return false;
  }
}

// It may have an earlier holder's files. What the record has never had must not be taken away.
void withdraw_exports(const Record& record, const fs::path& name, Staging& staging) {
  const fs::path folder = record.folder() / name;
  if (kind_of(folder) != EntryKind::folder) return;
  std::vector<fs::path> entries{name};
  walk_folder(folder, [&](const std::string& entry, EntryKind kind) {
    if (kind == EntryKind::folder || (kind == EntryKind::file && is_in_record(record, folder / entry)))
      entries.push_back(name / entry);
    return true;
  });
  std::ranges::reverse(entries);
  for (const fs::path& entry : entries) staging.remove(entry);
}

}  // namespace

void export_sources(const GradingRecord& record, Staging& staging) {
  const auto put = [&](const std::string& name, const std::vector<SourceFile>& files) {
    if (files.empty()) return withdraw_exports(record.record(), name, staging);
    staging.add_folder(name, files);
  };
  std::set<std::string> unheld = all_ids(record.record());
  for (const auto& [person, student] : load_people(record.record())) {
    unheld.erase(student.id);
    const std::string latest_hash = latest_version_of(record.record(), person);
    std::vector<SourceFile> latest;
    std::vector<SourceFile> numbered;
    for (int number = 1; const std::string& hash : versions_of(record.record(), person)) {
      std::vector<SourceFile> files = record.sources(hash).value_or(Sources()).files;
      for (const SourceFile& file : files)
        numbered.push_back({fmt::format("{}/{}", number, file.name), file.bytes, file.data});
      if (hash == latest_hash) latest = std::move(files);
      ++number;
    }
    const std::string name =
        student.id.empty() ? fmt::format("former student {}", person) : text::file_name_for(student.id);
    put("history/uploads/" + name, numbered);
    // Where the record lacks the latest, the folder may still have an earlier upload of theirs.
    if (!student.id.empty() && (!latest.empty() || latest_hash.empty())) put("sources/" + name, latest);
  }
  for (const std::string& id : unheld) {
    for (const char* part : {"sources/", "history/uploads/"}) put(part + text::file_name_for(id), {});
  }
}

void export_history(const GradingRecord& record, Staging& staging) {
  std::map<std::string, std::string> files = history_files(record);
  for (auto& [name, content] : files) content = record.record().bytes_of(content);
  std::string& table = files.try_emplace("history.csv", history_headings).first->second;
  table += (table.ends_with('\n') ? "" : "\n") + history_rows(record);
  for (const auto& [name, bytes] : files) staging.add(name, bytes);
}

std::string new_history_name(const GradingRecord& record, const std::string& stem,
                             const std::string& extension) {
  const std::map<std::string, std::string> files = history_files(record);
  for (int number = 1;; ++number) {
    std::string name = fmt::format("history/{}-{}{}", stem, number, extension);
    if (!files.contains(name) && !fs::exists(record.folder() / name)) return name;
  }
}

}  // namespace arena
