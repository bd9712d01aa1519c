#include "grading/store/exports.hpp"

#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "grading/store/history.hpp"
#include "grading/store/migration.hpp"

namespace arena {
namespace {

std::map<std::string, std::string> history_files(const GradingRecord& record) {
  std::map<std::string, std::string> files = inherited_files(record.record());
  std::string previous;
  for (const Grading& grading : record.gradings()) {
    if (!grading.earlier_grades.empty()) files[grading.earlier_grades] = record.record().bytes_of(previous);
    previous = grading.grades;
  }
  return files;
}

// Each in a folder of its number.
std::vector<SourceFile> files_of_versions(const GradingRecord& record, Person person) {
  std::vector<SourceFile> files;
  for (int number = 1; const std::string& hash : versions_of(record.record(), person)) {
    for (const SourceFile& file : record.sources(hash).value_or(Sources()).files)
      files.push_back({fmt::format("{}/{}", number, file.name), file.bytes});
    ++number;
  }
  return files;
}

}  // namespace

void export_sources(const GradingRecord& record, Staging& staging) {
  std::set<std::string> unheld = all_ids(record.record());
  for (const auto& [person, student] : load_people(record.record())) {
    unheld.erase(student.id);
    const std::string name =
        student.id.empty() ? fmt::format("former student {}", person) : text::file_name_for(student.id);
    staging.add_folder("history/uploads/" + name, files_of_versions(record, person));
    if (student.id.empty()) continue;
    const std::string latest = latest_version_of(record.record(), person);
    // What the record has never had must not be taken away.
    if (const auto sources = record.sources(latest); sources || latest.empty())
      staging.add_folder("sources/" + name, sources.value_or(Sources()).files);
  }
  for (const std::string& id : unheld) {
    for (const char* part : {"sources/", "history/uploads/"}) staging.remove(part + text::file_name_for(id));
  }
}

void export_history(const GradingRecord& record, Staging& staging) {
  std::map<std::string, std::string> files = history_files(record);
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
