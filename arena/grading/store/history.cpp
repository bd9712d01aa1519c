#include "grading/store/history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

bool is_same_mark(const Mark& one, const Mark& other) {
  return one.score == other.score &&
         (one.score ? one.max_score == other.max_score : one.status == other.status);
}

std::string mark_words(const std::optional<Mark>& mark, const char* out_of) {
  if (!mark) return "not listed";
  return mark->score ? format_points(*mark->score) + out_of + format_points(mark->max_score)
                     : name_of(mark->status);
}

// A penalty follows the full marks, and stops at what was earned.
bool has_same_penalty(const Mark& was, const Mark& now) {
  if (!was.adjusted.contains("late") || was.max_score == 0) return true;
  const Points before = -was.adjusted.at("late");
  const Points after = -now.adjusted.at("late");
  const Points expected = std::min(before * now.max_score / was.max_score, now.earned.value_or(0));
  return std::abs(after - expected) <= 1 || (before == was.earned && after > expected);
}

bool has_same_decisions(const Mark& was, const Mark& now) {
  return std::ranges::equal(was.adjusted, now.adjusted,
                            [](const auto& one, const auto& other) { return one.first == other.first; }) &&
         was.manual == now.manual && (!was.adjusted.contains("score") || was.score == now.score) &&
         has_same_penalty(was, now);
}

std::string cause_of(const Change& change) {
  const auto& [was, now] = change;
  if (!was || !now) return was ? "no longer listed" : "first grading";
  std::vector<std::string> causes;
  if (was->submission_hash != now->submission_hash) causes.emplace_back("submission");
  if (!was->rubric_hash.empty() && was->rubric_hash != now->rubric_hash) causes.emplace_back("rubric");
  if (!has_same_decisions(*was, *now)) causes.emplace_back("adjustments");
  return causes.empty() ? "tests" : text::joined(causes, " and ");
}

}  // namespace

std::vector<Change> changes_between(const Marks& before, const Marks& after) {
  std::vector<Change> changes;
  for (const auto& [person, was] : before) {
    if (!after.contains(person) && was.status != Status::missing) changes.push_back({was, std::nullopt});
  }
  for (const auto& [person, now] : after) {
    const auto was = before.find(person);
    if (was == before.end()) {
      changes.push_back({std::nullopt, now});
    } else if (!is_same_mark(was->second, now)) {
      changes.push_back({was->second, now});
    }
  }
  std::ranges::stable_sort(changes, {}, [](const Change& change) { return change.latest().id; });
  return changes;
}

std::string account_of(std::vector<Change> changes) {
  std::erase_if(changes, [](const Change& change) { return !change.was; });
  if (changes.empty()) return "";
  std::string account = text::counted(std::ssize(changes), "mark") + " changed:";
  for (const Change& change : changes) {
    account += "\n  " + text::printable(fmt::format(
                            "{}: was {}, now {}", name_with_id(change.latest().name, change.latest().id),
                            mark_words(change.was, "/"), mark_words(change.now, "/")));
  }
  return account;
}

std::string history_rows(const GradingRecord& record) {
  std::string csv;
  for (const Grading& grading : record.gradings()) {
    if (!grading.has_changes) continue;
    for (const Change& change :
         changes_between(record.marks_of(grading.number - 1), record.marks_of(grading.number))) {
      // A spreadsheet would take 9/10 for a date.
      csv += fmt::format("{},{},{},{},{},{},{}\n", grading.time, text::csv_cell(change.latest().id),
                         text::csv_cell(change.latest().name), mark_words(change.was, " of "),
                         mark_words(change.now, " of "), cause_of(change), grading.earlier_grades);
    }
  }
  return csv;
}

}  // namespace arena
