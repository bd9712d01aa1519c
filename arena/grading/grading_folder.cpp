#include "grading/grading_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/grade_sheets.hpp"
#include "players/sources/walk.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

// Empty if it cannot be read, which is then one more kind of damage.
std::string stored_text(const fs::path& file) {
  try {
    return read_file(file, 1024 * mebibyte);
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

std::set<std::string> graded_ids(const fs::path& folder) {
  std::set<std::string> ids;
  for (const Grade& grade : parse_grades(stored_text(folder / "grades.json")).value_or(std::vector<Grade>()))
    ids.insert(grade.id);
  return ids;
}

GradingFolder::GradingFolder(fs::path path) : path_(std::move(path)) {
  if (holds_run(path_))
    throw InputError(path_.string() + ": this folder holds a tournament; choose another for the grades");
  for (const char* part : {"feedback", "progress", "sources"}) make_folders(path_ / part);
  lock_ = lock_folder(path_);
  const fs::path file = path_ / "grades.json";
  if (auto grades = parse_grades(stored_text(file))) {
    for (const Grade& grade : *grades) published_[grade.id] = without_adjustments(grade);
    last_grades_ = *std::move(grades);
  } else if (fs::exists(file)) {
    console::warn(file.string() + " is damaged or cannot be read, so changes to its marks cannot be listed");
  }
}

std::optional<SavedGrade> GradingFolder::saved(const std::string& id) const {
  std::optional<SavedGrade> found =
      parse_saved_grade(stored_text(path_ / "progress" / (text::file_name_for(id) + ".json")));
  return found && found->grade.id == id ? found : std::nullopt;
}

void GradingFolder::refuse_if_of_groups(const std::string& what_is_lacking) const {
  for (const auto& [id, grade] : published_) {
    const std::optional<SavedGrade> found = saved(id);
    if (!found || found->grade.provenance.team.empty()) continue;
    throw InputError(fmt::format("{}: holds the marks of groups' members; give {}, or choose another --out",
                                 path_.string(), what_is_lacking));
  }
}

void GradingFolder::require_rows_to_keep(const Download& download, const Rubric& rubric) const {
  for (const auto& [id, grade] : published_) {
    if (!grade.score()) continue;
    const auto namesake = std::ranges::find(download.submissions, id, &Submission::id);
    std::string obstacle;
    if (rubric.has_ranking() && grade.rubric_hash != rubric.sha256)
      obstacle = "the others' ranks are from another rubric";
    if (download.layout == "moodle" && namesake != download.submissions.end() && namesake->name != grade.name)
      obstacle = fmt::format("the number {} was {}, and is now {}", id, text::in_quotes(grade.name),
                             text::in_quotes(namesake->name));
    if (!obstacle.empty())
      throw InputError("--only: " + obstacle + "; grade the whole class, without --only");
  }
}

void GradingFolder::add_absentees(std::vector<Submission>& submissions) const {
  std::map<std::string, Submission> absent;
  for (const auto& [id, grade] : published_) {
    if (grade.status != Status::missing) absent[id] = {.id = id, .name = grade.name};
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(path_ / "progress")) {
    const std::optional<SavedGrade> found = parse_saved_grade(stored_text(entry.path()));
    // A student whom the last grading left out stays out.
    if (!found || (!published_.empty() && !absent.contains(found->grade.id))) continue;
    absent[found->grade.id] = {
        .id = found->grade.id, .name = found->grade.name, .provenance = found->grade.provenance};
  }
  for (const Submission& submission : submissions) absent.erase(submission.id);
  for (auto& [id, submission] : absent) submissions.push_back(std::move(submission));
  std::ranges::sort(submissions, {}, &Submission::id);
}

void GradingFolder::save(const SavedGrade& saved) const {
  write_file(path_ / "progress" / (text::file_name_for(saved.grade.id) + ".json"), saved_grade_json(saved));
}

void GradingFolder::keep_sources(const std::string& id, const Sources& sources) const {
  const fs::path folder = path_ / "sources" / text::file_name_for(id);
  fs::remove_all(folder);
  write_folder(folder, sources.files);
}

Sources GradingFolder::kept_sources(const Grade& grade) const {
  const fs::path folder = path_ / "sources" / text::file_name_for(grade.id);
  Sources sources = gather_sources({folder});
  if (sources.hash() != grade.submission_hash)
    throw InputError(folder.string() + ": these are not the files that were graded");
  return sources;
}

std::vector<std::string> GradingFolder::write_results(const Rubric& rubric, const Protections& protections,
                                                      const std::vector<Grade>& grades, bool reveal) const {
  write_file(path_ / "grades.json", grades_json(rubric, protections, grades));
  write_file(path_ / "grades.csv", grades_csv(rubric, grades));
  write_file(path_ / "junit.xml", grades_junit(rubric, grades));
  std::vector<std::string> failures;
  for (const Grade& grade : grades) {
    try {
      write_file(path_ / "feedback" / (text::file_name_for(grade.id) + ".txt"),
                 feedback_text(rubric.title, student_copy(grade, reveal)));
    } catch (const InputError& error) {
      failures.emplace_back(error.what());
    }
  }
  return failures;
}

Cases GradingFolder::cases() const {
  try {
    const Json stored = Json::parse(stored_text(path_ / "cases.json"));
    return {stored.at("settings"), stored.at("uses_hidden_seed")};
  } catch (const Json::exception&) {
    return {};
  }
}

void GradingFolder::keep_cases(const Cases& cases) const {
  write_file(path_ / "cases.json",
             text::json_line({{"settings", cases.settings}, {"uses_hidden_seed", cases.uses_hidden_seed}}));
}

}  // namespace arena
