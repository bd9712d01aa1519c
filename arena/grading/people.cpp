#include "grading/people.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "platforms/feedback_zip.hpp"
#include "platforms/student.hpp"

namespace arena {
namespace {

People people_in(const Attendance& now) {
  People people;
  for (const Submission& one : now.download.submissions)
    people[one.id] = {one.id, one.name, one.provenance.email};
  if (now.download.layout == "moodle") {
    for (const RosterEntry& one : now.match.without_submission)
      people.emplace(one.id, Student{one.id, one.name});
  }
  return without_nameless(people);
}

People known_people(const GradingRecord& record, const Attendance& now) {
  People people;
  for (const auto& [id, one] : record.classmates()) {
    // Elsewhere, one who has no work has their id from another platform's gradebook.
    if (one.work || now.download.layout == "moodle") people[id] = one.student;
  }
  return reuses_ids(now.download.layout) ? without_nameless(people) : People();
}

bool is_confirmed(const Decisions& decisions, const People& now, const std::string& id) {
  const Decision* decision = decisions.find(id);
  return decision != nullptr && now.contains(id) &&
         is_known_as_one({id, decision->name}, {id, now.at(id).name});
}

std::string change_of(const std::string& id, const GradingRecord& record, const NewIds& new_ids,
                      const People& now) {
  return fmt::format("the id {} was that of {}{}, and is now {}", id,
                     text::in_quotes(record.classmates().at(id).student.name),
                     new_ids.at(id).empty() ? "" : ", who has moved to " + new_ids.at(id),
                     now.contains(id) ? "that of " + text::in_quotes(now.at(id).name) : "nobody's");
}

// Without its worksheet, Moodle's folder of a group passes for a student's.
bool is_now_shared(const Grade& work, const Attendance& now) {
  return work.provenance.team.empty() &&
         std::ranges::any_of(now.download.submissions, [&](const Submission& member) {
           return member.provenance.layout == "moodle" && !member.provenance.team.empty() &&
                  (member.provenance.attachment.starts_with(moodle_feedback_folder({work.id, work.name})) ||
                   member.provenance.team == work.name);
         });
}

// Canvas gives students other ids while it hides their names.
bool is_now_named(const Grade& row, const Attendance& now) {
  const std::string upload = canvas_attachment_id(row.provenance.attachment);
  return row.name == "anon" && !upload.empty() &&
         std::ranges::any_of(now.download.submissions, [&](const Submission& named) {
           return canvas_attachment_id(named.provenance.attachment) == upload;
         });
}

// Whom the last grading left out stays out, unless that was by a decision, which may be taken back.
bool is_still_in_class(const Classmate& one) {
  return (one.is_listed && one.mark && one.mark->has_work) || one.decided.contains({"withdrawn"});
}

}  // namespace

NewIds require_same_people(const GradingRecord& record, const Attendance& now, const Decisions& decisions) {
  const People before = known_people(record, now);
  const People present = people_in(now);
  NewIds new_ids = new_ids_of(before, present);
  for (const auto& [key, decision] : decisions.by_key) {
    for (const std::string& id : {key, decision.same_as}) {
      if (!new_ids.contains(id) || is_confirmed(decisions, present, id)) continue;
      decision.key.fail(
          fmt::format("since the grading in {}, ids have changed: {}. Put each entry under its student's "
                      "present id, and confirm that with their name, as in \"{}\": {{name: NAME}}",
                      record.folder().string(), change_of(id, record, new_ids, present), id));
    }
  }
  return new_ids;
}

std::int64_t follow_people(GradingRecord& record, const Attendance& now, const Decisions& decisions) {
  const NewIds new_ids = require_same_people(record, now, decisions);
  const People present = people_in(now);
  std::int64_t followed = 0;
  for (const auto& [id, new_id] : new_ids) {
    const Classmate& one = record.classmates().at(id);
    if (one.is_listed && one.work &&
        std::ranges::count(now.download.submissions, new_id, &Submission::id) == 0 &&
        !is_now_shared(*one.work, now) && !is_confirmed(decisions, present, id)) {
      throw InputError(fmt::format(
          "{}: {}, and the download has no work that is clearly the earlier student's. For another "
          "assignment, choose another --out. If the name has changed, or to let that row go, put \"{}\": "
          "{{name: NAME}} in {}, with the name that has the id now.",
          record.folder().string(), change_of(id, record, new_ids, present), id, decisions.file.string()));
    }
    if (one.is_listed && !new_id.empty()) ++followed;
  }
  record.renumber(new_ids);
  return followed;
}

void follow_gradebook(GradingRecord& record, const Attendance& now) {
  NewIds new_ids;
  for (const auto& [id, in_gradebook] : now.match.ids) {
    const Classmate* known = record.find(in_gradebook);
    if (known != nullptr && known->is_listed && record.find(id) == nullptr &&
        std::ranges::count(now.download.submissions, in_gradebook, &Submission::id) == 0)
      new_ids[in_gradebook] = id;
  }
  record.renumber(new_ids);
}

void require_groups_again(const GradingRecord& record, const std::string& what_is_lacking) {
  for (const auto& [id, one] : record.classmates()) {
    if (!one.is_listed || !one.work || one.work->provenance.team.empty()) continue;
    throw InputError(fmt::format("{}: holds the marks of groups' members; give {}, or choose another --out",
                                 record.folder().string(), what_is_lacking));
  }
}

std::vector<Submission> absentees(const GradingRecord& record, const Attendance& now,
                                  const Decisions& decisions, bool is_a_part) {
  const bool has_list =
      std::ranges::any_of(record.classmates(), [](const auto& one) { return one.second.is_listed; });
  std::vector<Submission> absent;
  for (const auto& [id, one] : record.classmates()) {
    if (!one.work || (has_list && !is_still_in_class(one)) ||
        std::ranges::count(now.download.submissions, id, &Submission::id) > 0)
      continue;
    const Grade& work = *one.work;
    const Decision* decision = decisions.find(id);
    const bool has_left_teammate =
        !work.provenance.same_as.empty() && (decision == nullptr || decision->same_as.empty());
    if (is_now_shared(work, now) || (has_left_teammate && !is_a_part) ||
        (decision == nullptr && is_now_named(work, now)))
      continue;
    Submission& student =
        absent.emplace_back(Submission{.id = id, .name = work.name, .provenance = work.provenance});
    if (is_a_part) continue;
    student.provenance.is_absent = true;
    student.late = work.late;
    student.notes = work.notes;
    // If the record has never had their sources, the row stays as one that --only does not name.
    student.sources = record.sources(work.submission_hash);
    if (work.submission_hash.empty()) student.review_reason = work.reason;
  }
  return absent;
}

}  // namespace arena
