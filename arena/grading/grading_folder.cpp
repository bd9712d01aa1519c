#include "grading/grading_folder.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "grading/grade_sheets.hpp"
#include "players/sources/walk.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

bool is_written_by_grading(const fs::path& entry) {
  static const std::set<std::string> names{"cases.json",      "feedback",    "feedback.zip", "gradebook.csv",
                                           "grades.csv",      "grades.json", "history",      "history.csv",
                                           "junit.xml",       "ledger.json", "progress",     "similarity.csv",
                                           "similarity.json", "sources"};
  return names.contains(entry.filename().string());
}

bool belongs_to_grading(const fs::path& entry) {
  const std::string name = entry.filename().string();
  return is_written_by_grading(entry) || name == ".lock" || name == "adjustments.yaml" ||
         name == "report.html" || name.starts_with("tournament-") || name.starts_with("damaged-") ||
         name.starts_with(draft_prefix);
}

void refuse_to_overwrite(const fs::path& folder) {
  if (holds_run(folder))
    throw InputError(folder.string() + ": this folder holds a tournament; choose another for the grades");
  std::error_code error;
  const auto has = [&](const char* name) { return fs::exists(folder / name, error); };
  if (has("progress") && (has("grades.json") || has("cases.json") || has(".lock"))) return;
  if (has("grades.json") && has("feedback") && has("junit.xml")) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (is_written_by_grading(entry) && !fs::is_empty(entry, error))
      throw InputError(entry.path().string() +
                       ": is not from a grading, which would overwrite it; choose another --out");
  }
}

void close_if_own(const fs::path& entry) {
  struct stat status {};
  if (lstat(entry.c_str(), &status) == 0 && status.st_uid == geteuid() && !S_ISLNK(status.st_mode))
    close_to_others(entry);
}

// A folder that has other uses too keeps its own mode.
void close_grading(const fs::path& folder) {
  std::error_code error;
  if (std::ranges::all_of(fs::directory_iterator(folder, error), belongs_to_grading))
    close_if_own(folder / ".");
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (belongs_to_grading(entry)) close_if_own(entry);
  }
}

fs::path feedback_file(const fs::path& folder, const std::string& id) {
  return folder / "feedback" / (text::file_name_for(id) + ".txt");
}

}  // namespace

GradingFolder::GradingFolder(const fs::path& path) {
  refuse_to_overwrite(path);
  std::error_code absent;
  if (fs::exists(path / ".lock", absent)) lock_ = lock_folder(path);
  earlier = read_earlier_grading(path);
  for (const auto& [id, grade] : earlier.published) listed_.insert(id);
  if (fs::is_directory(path, absent)) close_grading(path);
}

void GradingFolder::begin(const Cases& cases) {
  for (const char* part : {"feedback", "progress", "sources"}) make_folders(path() / part);
  if (!lock_) lock_ = lock_folder(path());
  if (earlier.has_damaged_grades)
    console::warn((path() / "grades.json").string() +
                  " is damaged or cannot be read, so changes to its marks cannot be listed");
  write_file(path() / "cases.json", cases_json(cases));
}

void GradingFolder::save(const SavedGrade& saved) const {
  write_file(path() / "progress" / (text::file_name_for(saved.grade.id) + ".json"), saved_grade_json(saved));
}

void GradingFolder::keep_sources(const std::string& id, const Sources& sources) const {
  const fs::path folder = path() / "sources" / text::file_name_for(id);
  fs::remove_all(folder);
  write_folder(folder, sources.files);
}

Sources GradingFolder::kept_sources(const Grade& grade) const {
  const fs::path folder = path() / "sources" / text::file_name_for(grade.id);
  Sources sources = gather_sources({folder});
  if (sources.hash() != grade.submission_hash)
    throw InputError(folder.string() + ": these are not the files that were graded");
  return sources;
}

std::vector<std::string> GradingFolder::write_results(const Rubric& rubric, const Protections& protections,
                                                      const std::vector<Grade>& grades, bool reveal) const {
  write_file(path() / "grades.json", grades_json(rubric, protections, grades));
  write_file(path() / "grades.csv", grades_csv(rubric, grades));
  write_file(path() / "junit.xml", grades_junit(rubric, grades));
  write_file(path() / "ledger.json", earlier.ledger.json());
  std::vector<std::string> failures;
  std::set<std::string> unlisted = listed_;
  for (const Grade& grade : grades) {
    unlisted.erase(grade.id);
    try {
      write_file(feedback_file(path(), grade.id), feedback_text(rubric.title, student_copy(grade, reveal)));
    } catch (const InputError& error) {
      failures.emplace_back(error.what());
    }
  }
  // It would be sent to whoever has that id now.
  std::error_code absent;
  for (const std::string& id : unlisted) fs::remove(feedback_file(path(), id), absent);
  return failures;
}

}  // namespace arena
