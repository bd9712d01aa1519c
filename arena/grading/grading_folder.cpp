#include "grading/grading_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "grading/grade_sheets.hpp"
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

std::string mark_of(const Grade& grade) {
  return grade.score() ? format_points(*grade.score()) + '/' + format_points(grade.max_score)
                       : grade.status_name();
}

// A line for each student of `before`, which is by id, whose mark is now another or gone.
std::vector<std::string> changed_marks(const std::map<std::string, Grade>& before,
                                       const std::vector<Grade>& grades) {
  std::vector<std::string> changes;
  for (const auto& [id, old] : before) {
    const auto now = std::ranges::find(grades, id, &Grade::id);
    if (now == grades.end() ? old.status == Status::missing : mark_of(*now) == mark_of(old)) continue;
    changes.push_back(fmt::format("{}: was {}, now {}",
                                  old.name == id ? id : fmt::format("{} ({})", old.name, id), mark_of(old),
                                  now == grades.end() ? "not listed" : mark_of(*now)));
  }
  return changes;
}

}  // namespace

std::string file_name_for(const std::string& id) {
  constexpr std::size_t longest = 100;
  std::string name;
  text::for_each_character(id, [&](int /*code*/, std::string_view character) {
    const bool awkward = text::printable(character) != character ||
                         std::string_view("/\\:*?\"<>|").find(character) != std::string_view::npos ||
                         (name.empty() && (character == "." || character == "-"));
    if (name.size() < longest) name += awkward ? "_" : character;
  });
  return name == id && !id.empty() ? name : name + '-' + sha256(id).substr(0, 12);
}

GradingFolder::GradingFolder(fs::path path) : path_(std::move(path)) {
  if (holds_run(path_))
    throw InputError(path_.string() + ": this folder holds a tournament; choose another for the grades");
  for (const char* part : {"feedback", "progress", "sources"}) make_folders(path_ / part);
  lock_ = lock_folder(path_);
  const fs::path file = path_ / "grades.json";
  if (auto grades = parse_grades(stored_text(file))) {
    for (const Grade& grade : *grades) published_[grade.id] = grade;
  } else if (fs::exists(file)) {
    console::warn(file.string() + " is damaged or cannot be read, so changes to its marks cannot be listed");
  }
}

std::optional<SavedGrade> GradingFolder::saved(const std::string& id) const {
  std::optional<SavedGrade> found =
      parse_saved_grade(stored_text(path_ / "progress" / (file_name_for(id) + ".json")));
  return found && found->grade.id == id ? found : std::nullopt;
}

void GradingFolder::require_worksheet_for_groups(const Download& download) const {
  if (download.layout != "moodle") return;
  for (const auto& [id, grade] : published_) {
    const std::optional<SavedGrade> found = saved(id);
    if (!found || found->provenance.team.empty()) continue;
    throw InputError(path_.string() +
                     ": holds the marks of groups' members; give their worksheet with "
                     "--gradebook, or choose another --out");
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
        .id = found->grade.id, .name = found->grade.name, .provenance = found->provenance};
  }
  for (const Submission& submission : submissions) absent.erase(submission.id);
  for (auto& [id, submission] : absent) submissions.push_back(std::move(submission));
  std::ranges::sort(submissions, {}, &Submission::id);
}

void GradingFolder::save(const SavedGrade& saved) const {
  write_file(path_ / "progress" / (file_name_for(saved.grade.id) + ".json"), saved_grade_json(saved));
}

void GradingFolder::keep_sources(const std::string& id, const Sources& sources) const {
  const fs::path folder = path_ / "sources" / file_name_for(id);
  fs::remove_all(folder);
  for (const SourceFile& file : sources.files) {
    make_folders((folder / file.name).parent_path());
    write_file(folder / file.name, file.bytes);
  }
}

Sources GradingFolder::kept_sources(const Grade& grade) const {
  const fs::path folder = path_ / "sources" / file_name_for(grade.id);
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
      write_file(path_ / "feedback" / (file_name_for(grade.id) + ".txt"),
                 feedback_text(rubric.title, student_copy(grade, reveal)));
    } catch (const InputError& error) {
      failures.emplace_back(error.what());
    }
  }
  return failures;
}

void GradingFolder::tell_of_changes(const std::vector<Submission>& submissions,
                                    const std::vector<Grade>& grades, bool fills_gradebook) const {
  const std::vector<std::string> changes = changed_marks(published_, grades);
  if (changes.empty()) return;
  console::note(text::counted(std::ssize(changes), "mark") + " changed:");
  for (const std::string& change : changes) console::note("  " + change);
  std::vector<std::string> gone;
  for (const auto& [id, grade] : published_) {
    if (grade.status != Status::missing &&
        std::ranges::find(submissions, id, &Submission::id) == submissions.end())
      gone.push_back(id);
  }
  if (!gone.empty()) {
    console::warn(fmt::format(
        "this download lacks {}, whose marks are left out until a grading has them again. To grade "
        "part of a class and keep the rest, use --only",
        text::joined(gone)));
  }
  if (!fills_gradebook && fs::exists(path_ / "gradebook.csv"))
    console::warn("gradebook.csv still has the earlier marks; give --gradebook to fill it in again");
}

}  // namespace arena
