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

std::vector<Change> changes_between(const std::vector<Grade>& before, const std::vector<Grade>& after) {
  std::map<std::string, Change> by_id;
  for (const Grade& grade : before) by_id[grade.id].was = &grade;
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
  if (was == nullptr || now == nullptr) return was == nullptr ? "first grading" : "not in the download";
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

void append_to_history(const fs::path& folder, const std::vector<Change>& changes) {
  const fs::path table = folder / "history.csv";
  std::string csv =
      fs::exists(table) ? read_file(table, 1024 * mebibyte) : "time,id,name,was,now,cause,earlier_grades\n";
  if (!csv.ends_with('\n')) csv += '\n';
  std::string earlier;
  if (fs::is_regular_file(folder / "grades.json")) {
    for (int number = 1; earlier.empty() || fs::exists(folder / earlier); ++number)
      earlier = fmt::format("history/grades-{}.json", number);
    make_folders(folder / "history");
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
  std::vector<Change> changes = changes_between(folder.last_grades(), grades);
  if (changes.empty()) return;
  append_to_history(folder.path(), changes);
  std::erase_if(changes, [](const Change& change) { return change.was == nullptr; });
  if (changes.empty()) return;
  console::note(text::counted(std::ssize(changes), "mark") + " changed:");
  std::vector<std::string> gone;
  for (const auto& [was, now] : changes) {
    console::note(
        text::printable(fmt::format("  {}: was {}, now {}", was->who(), mark_of(was), mark_of(now))));
    if ((now == nullptr || now->status == Status::missing) &&
        without_adjustments(*was).status != Status::missing)
      gone.push_back(was->id);
  }
  if (!gone.empty()) {
    console::warn(fmt::format(
        "this download lacks {}, whose marks are left out until a grading has them again. To grade "
        "part of a class and keep the rest, use --only",
        text::joined(gone)));
  }
  if (!fills_gradebook && fs::exists(folder.path() / "gradebook.csv"))
    console::warn("gradebook.csv still has the earlier marks; give --gradebook to fill it in again");
}

}  // namespace arena
