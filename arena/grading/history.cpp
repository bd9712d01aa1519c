#include "grading/history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

// Either is null for a student whom that grading does not list.
struct Change {
  const Grade* was = nullptr;
  const Grade* now = nullptr;

  const Grade& latest() const { return now != nullptr ? *now : *was; }
};

std::string mark_of(const Grade* grade) {
  if (grade == nullptr) return "not listed";
  const std::optional<Points> score = grade->score();
  return score ? format_points(*score) + '/' + format_points(grade->max_score) : grade->status_name();
}

std::vector<Change> changes_between(const std::map<std::string, Grade>& before,
                                    const std::vector<Grade>& after) {
  std::map<std::string, Change> by_id;
  for (const auto& [id, grade] : before) by_id[id].was = &grade;
  for (const Grade& grade : after) by_id[grade.id].now = &grade;
  std::vector<Change> changes;
  for (const auto& [id, change] : by_id) {
    const bool is_only_roster = change.now == nullptr && change.was->status == Status::missing;
    if (!is_only_roster && mark_of(change.was) != mark_of(change.now)) changes.push_back(change);
  }
  return changes;
}

std::string cause_of(const Change& change) {
  const auto& [was, now] = change;
  if (was == nullptr || now == nullptr) return was == nullptr ? "first grading" : "no longer listed";
  const auto manual_points = [](const Grade& grade) {
    std::map<std::string, Points> given;
    for (const TestResult& test : grade.tests) {
      if (test.is_manual && !test.awaits_points) given[test.name] = test.score;
    }
    return given;
  };
  std::vector<std::string> causes;
  if (was->submission_hash != now->submission_hash) causes.emplace_back("submission");
  if (!was->rubric_hash.empty() && was->rubric_hash != now->rubric_hash) causes.emplace_back("rubric");
  // What a penalty or an override comes to follows the tests.
  const auto decided = [](const Grade& grade) {
    std::vector<std::string> reasons;
    reasons.reserve(grade.adjustments.size());
    for (const Adjustment& line : grade.adjustments)
      reasons.push_back(line.kind == "late" ? line.reason.substr(0, line.reason.find('%')) : line.reason);
    return reasons;
  };
  if (decided(*was) != decided(*now) || manual_points(*was) != manual_points(*now))
    causes.emplace_back("adjustments");
  return causes.empty() ? "tests" : text::joined(causes, " and ");
}

// From the folder.
std::string next_in_history(const fs::path& folder, const char* stem, const char* extension) {
  make_folders(folder / "history");
  for (int number = 1;; ++number) {
    std::string name = fmt::format("history/{}-{}{}", stem, number, extension);
    if (!fs::exists(folder / name)) return name;
  }
}

void append_to_history(const fs::path& folder, const std::vector<Change>& changes) {
  const fs::path table = folder / "history.csv";
  std::string csv =
      fs::exists(table) ? read_file(table, 1024 * mebibyte) : "time,id,name,was,now,cause,earlier_grades\n";
  if (!csv.ends_with('\n')) csv += '\n';
  std::string earlier;
  if (fs::is_regular_file(folder / "grades.json")) {
    earlier = next_in_history(folder, "grades", ".json");
    write_file(folder / earlier, read_file(folder / "grades.json", 1024 * mebibyte));
  }
  const std::string time = text::format_moment(now_in_utc());
  // A spreadsheet would take 9/10 for a date.
  const auto cell = [](const Grade* grade) { return text::replaced(mark_of(grade), "/", " of "); };
  for (const Change& change : changes) {
    csv += fmt::format("{},{},{},{},{},{},{}\n", time, text::csv_cell(change.latest().id),
                       text::csv_cell(change.latest().name), cell(change.was), cell(change.now),
                       cause_of(change), earlier);
  }
  write_file(table, csv);
}

}  // namespace

void record_changes(const GradingFolder& folder, const std::vector<Grade>& grades, bool fills_gradebook) {
  std::vector<Change> changes = changes_between(folder.earlier.published, grades);
  if (changes.empty()) return;
  append_to_history(folder.path(), changes);
  if (const fs::path filled = folder.path() / "gradebook.csv"; !fills_gradebook && fs::exists(filled)) {
    const std::string aside = next_in_history(folder.path(), "gradebook", ".csv");
    fs::rename(filled, folder.path() / aside);
    console::note("gradebook.csv had the earlier marks, and is now " + aside +
                  "; give --gradebook to fill it in again.");
  }
  std::erase_if(changes, [](const Change& change) { return change.was == nullptr; });
  if (changes.empty()) return;
  console::note(text::counted(std::ssize(changes), "mark") + " changed:");
  for (const auto& [was, now] : changes) {
    console::note(
        text::printable(fmt::format("  {}: was {}, now {}", was->who(), mark_of(was), mark_of(now))));
  }
}

}  // namespace arena
