#include "grading/roll.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "grading/class_grading.hpp"
#include "platforms/groups.hpp"

namespace arena {
namespace {

bool has_row(const std::vector<Grade>& grades, const std::string& id) {
  return std::ranges::find(grades, id, &Grade::id) != grades.end();
}

}  // namespace

RosterMatch call_roll(GradingRecord& record, const Decisions& decisions, bool is_a_part,
                      const std::optional<Gradebook>& gradebook, Download& download) {
  std::vector<Submission>& students = download.submissions;
  const auto matched = [&] { return gradebook ? gradebook->match(students) : RosterMatch{}; };
  const auto enrol = [&](const Submission& one) -> Classmate& {
    return record.enrol({one.id, one.name, one.provenance.email});
  };
  const RosterMatch of_present = matched();
  for (Submission& absent : absentees(record, {download, of_present}, decisions, is_a_part))
    put_submission(students, std::move(absent));
  const RosterMatch of_all = matched();
  std::erase_if(students, [&](const Submission& student) {
    const auto rival = of_all.rivals.find(student.id);
    const bool has_new_id = student.provenance.is_absent && rival != of_all.rivals.end() &&
                            of_present.ids.contains(rival->second);
    const bool has_left = decisions.withdraws(student.id) ||
                          decisions.withdraws(group_key(student.provenance.team)) ||
                          (of_all.ids.contains(student.id) && decisions.withdraws(of_all.ids.at(student.id)));
    if (has_left) enrol(student).note({"withdrawn"}, "true", "any upload");
    return has_new_id || has_left;
  });
  RosterMatch match = matched();
  follow_gradebook(record, {download, match});
  std::ranges::for_each(students, enrol);
  std::erase_if(match.without_submission, [&](const RosterEntry& student) {
    return decisions.withdraws(student.id) || of_all.gives(student.id);
  });
  return match;
}

void require_rows_to_keep(const GradingRecord& record, const Rubric& rubric, const Decisions& decisions,
                          const std::set<std::string>& only, const RosterMatch& match) {
  for (const auto& [id, one] : record.classmates()) {
    if (rubric.has_ranking() && one.is_listed && one.mark && one.mark->earned &&
        one.mark->rubric_hash != rubric.sha256)
      throw InputError(
          "--only: the others' ranks are from another rubric; grade the whole class, without --only");
  }
  for (const std::string& id : only) {
    if (decisions.withdraws(id))
      throw InputError("--only: " + text::in_quotes(id) + " is withdrawn in " + decisions.file.string());
    if (!match.rivals.contains(id)) continue;
    throw InputError(
        fmt::format("--only: {0} and {1} are one student in the gradebook; name the new work {1}, so that it "
                    "replaces the old",
                    text::in_quotes(id), text::in_quotes(match.rivals.at(id))));
  }
}

void add_roster(RosterMatch& match, const Rubric& rubric, std::vector<Grade>& grades, Reporter& reporter) {
  reporter.warn_of_each(match.warnings);
  for (Grade& grade : grades) {
    if (match.ids.contains(grade.id)) continue;
    grade.notes.emplace_back("Not in the gradebook.");
    grade.attention.push_back({"Left out of the gradebook",
                               "no row of the gradebook is theirs for certain, so the mark is not in it"});
  }
  for (const RosterEntry& student : match.without_submission) {
    reporter.warn(
        fmt::format("{} ({}) is in the gradebook, but has no submission", student.name, student.id));
    // A classmate's id from another platform may be the same number.
    grades.push_back(missing_grade(
        rubric, {(has_row(grades, student.id) ? "gradebook-" : "") + student.id, student.name}));
    match.ids[grades.back().id] = student.id;
  }
}

void add_sites_roster(const Download& download, const std::optional<Gradebook>& gradebook,
                      const Rubric& rubric, const Decisions& decisions, RosterMatch& match,
                      std::vector<Grade>& grades) {
  for (const Student& student : download.without_upload) {
    if (has_row(grades, student.id)) continue;
    std::vector<Submission> alone{
        {.id = student.id, .name = student.name, .provenance = {download.layout, student.email}}};
    const RosterMatch own = gradebook ? gradebook->match(alone) : RosterMatch{};
    const std::string listed = own.ids.empty() ? "" : own.ids.begin()->second;
    const bool has_place =
        std::erase_if(match.without_submission, [&](const RosterEntry& one) { return one.id == listed; }) > 0;
    if (decisions.withdraws(student.id) || decisions.withdraws(listed)) continue;
    grades.push_back(missing_grade(rubric, student));
    if (has_place) match.ids[student.id] = listed;
  }
}

void keep_missing_rows(const GradingRecord& record, const Rubric& rubric, const Decisions& decisions,
                       const RosterMatch& match, bool keeps_all, std::vector<Grade>& grades) {
  for (const auto& [id, one] : record.classmates()) {
    const bool has_handed_in = match.gives(id);
    if (!one.is_listed || !one.mark || one.mark->has_work || has_row(grades, id) || has_handed_in ||
        decisions.withdraws(id))
      continue;
    if (keeps_all || one.mark->score) grades.push_back(missing_grade(rubric, one.student));
  }
}

}  // namespace arena
