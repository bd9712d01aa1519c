#include "grading/people.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/system/errors.hpp"
#include "platforms/feedback_zip.hpp"
#include "platforms/student.hpp"

namespace arena {
namespace {

using People = std::map<std::string, Student>;      // by id
using NewIds = std::map<std::string, std::string>;  // by the old id; empty for one who has none now

// Blind marking gives everyone one name, and a plain folder gives none.
People without_nameless(People people) {
  std::set<std::vector<std::string>> names;
  for (const auto& [id, person] : people) {
    std::vector<std::string> words = words_of_name(person.name);
    std::erase(words, id);
    names.insert(words);
  }
  if (names.size() == 1 && (people.size() > 1 || is_blind_name(people.begin()->second.name))) return {};
  std::erase_if(people, [](const auto& one) { return one.second.name == one.first; });
  return people;
}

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

People published_people(const EarlierGrading& earlier, const Attendance& now) {
  People people;
  for (const auto& [id, row] : earlier.published) {
    // Elsewhere, a row without work has its id from another platform's gradebook.
    if (without_adjustments(row).status == Status::missing && now.download.layout != "moodle") continue;
    const SavedGrade* saved = earlier.find_saved(id);
    people[id] = {id, row.name,
                  saved != nullptr && saved->grade.name == row.name ? saved->grade.provenance.email : ""};
  }
  return without_nameless(people);
}

People saved_people(const EarlierGrading& earlier) {
  People people;
  for (const auto& [id, saved] : earlier.saved)
    people[id] = {id, saved.grade.name, saved.grade.provenance.email};
  return without_nameless(people);
}

// Of those who have moved, or whose id is someone else's now.
NewIds new_ids_of(const People& before, const Attendance& attendance) {
  if (!reuses_ids(attendance.download.layout)) return {};
  const People now = people_in(attendance);
  const auto has_stayed = [&](const std::string& id) {
    if (!before.contains(id) || !now.contains(id)) return false;
    const auto has_earlier_name = [&](const auto& other) {
      return is_known_as_one(before.at(id), other.second);
    };
    return is_known_as_one(before.at(id), now.at(id)) ||
           (may_be_renamed(before.at(id), now.at(id)) && std::ranges::none_of(now, has_earlier_name));
  };
  const auto others_like = [&](const Student& person, const People& people) {
    std::vector<std::string> ids;
    for (const auto& [id, other] : people) {
      if (!has_stayed(id) && is_known_as_one(person, other)) ids.push_back(id);
    }
    return ids;
  };
  NewIds new_ids;
  for (const auto& [id, person] : before) {
    if (has_stayed(id)) continue;
    const std::vector<std::string> found = others_like(person, now);
    const bool is_clear = found.size() == 1 && others_like(person, before).size() == 1;
    if (is_clear || now.contains(id)) new_ids[id] = is_clear ? found[0] : "";
  }
  // One name under a new number, in a class that keeps its own, is a namesake's.
  if (new_ids.size() == 1 && std::ranges::any_of(std::views::keys(before), has_stayed)) {
    const auto& [id, new_id] = *new_ids.begin();
    if (!now.contains(id) && !before.contains(new_id) &&
        (before.at(id).email.empty() || now.at(new_id).email.empty()))
      return {};
  }
  return new_ids;
}

bool is_confirmed(const Decisions& decisions, const People& now, const std::string& id) {
  const Decision* decision = decisions.find(id);
  return decision != nullptr && now.contains(id) &&
         is_known_as_one({id, decision->name}, {id, now.at(id).name});
}

std::string change_of(const std::string& id, const People& before, const NewIds& new_ids, const People& now) {
  return fmt::format("the id {} was that of {}{}, and is now {}", id, text::in_quotes(before.at(id).name),
                     new_ids.at(id).empty() ? "" : ", who has moved to " + new_ids.at(id),
                     now.contains(id) ? "that of " + text::in_quotes(now.at(id).name) : "nobody's");
}

// Without its worksheet, Moodle's folder of a group passes for a student's.
bool is_now_shared(const SavedGrade* saved, const Attendance& now) {
  return saved != nullptr && saved->grade.provenance.team.empty() &&
         std::ranges::any_of(now.download.submissions, [&](const Submission& member) {
           return member.provenance.layout == "moodle" && !member.provenance.team.empty() &&
                  (member.provenance.attachment.starts_with(
                       moodle_feedback_folder({saved->grade.id, saved->grade.name})) ||
                   member.provenance.team == saved->grade.name);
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

template <class Row, class IdOf>
void renumber_rows(std::map<std::string, Row>& rows, const NewIds& new_ids, IdOf id_of) {
  std::map<std::string, Row> moved;
  for (const auto& [id, new_id] : new_ids) {
    Row row = std::move(rows.extract(id).mapped());
    id_of(row) = new_id;
    if (!new_id.empty()) moved[new_id] = std::move(row);
  }
  moved.merge(rows);
  rows = std::move(moved);
}

}  // namespace

void require_same_people(const EarlierGrading& earlier, const Attendance& now, const Decisions& decisions) {
  const People present = people_in(now);
  for (const People& before : {published_people(earlier, now), saved_people(earlier)}) {
    const NewIds new_ids = new_ids_of(before, now);
    for (const auto& [key, decision] : decisions.by_key) {
      for (const std::string& id : {key, decision.same_as}) {
        if (!new_ids.contains(id) || is_confirmed(decisions, present, id)) continue;
        decision.key.fail(
            fmt::format("since the grading in {}, ids have changed: {}. Put each entry under its student's "
                        "present id, and confirm that with their name, as in \"{}\": {{name: NAME}}",
                        earlier.folder.string(), change_of(id, before, new_ids, present), id));
      }
    }
  }
}

std::int64_t follow_people(EarlierGrading& earlier, const Attendance& now, const Decisions& decisions) {
  require_same_people(earlier, now, decisions);
  const People before = published_people(earlier, now);
  const People present = people_in(now);
  NewIds new_ids = new_ids_of(before, now);
  std::int64_t followed = 0;
  for (auto& [id, new_id] : new_ids) {
    const bool had_work = without_adjustments(earlier.published.at(id)).status != Status::missing;
    if (had_work && std::ranges::count(now.download.submissions, new_id, &Submission::id) == 0 &&
        !is_now_shared(earlier.find_saved(id), now) && !is_confirmed(decisions, present, id)) {
      throw InputError(fmt::format(
          "{}: {}, and the download has no work that is clearly the earlier student's. For another "
          "assignment, choose another --out. If the name has changed, or to let that row go, put \"{}\": "
          "{{name: NAME}} in {}, with the name that has the id now.",
          earlier.folder.string(), change_of(id, before, new_ids, present), id, decisions.file.string()));
    }
    followed += new_id.empty() ? 0 : 1;
  }
  NewIds of_saved = new_ids_of(saved_people(earlier), now);
  renumber_rows(earlier.saved, of_saved, [](SavedGrade& saved) -> std::string& { return saved.grade.id; });
  renumber_rows(earlier.published, new_ids, std::mem_fn(&Grade::id));
  std::erase_if(of_saved, [&](const auto& ids) { return before.contains(ids.first); });
  new_ids.merge(of_saved);  // of those who were withdrawn
  earlier.ledger.renumber(new_ids);
  return followed;
}

void require_groups_again(const EarlierGrading& earlier, const std::string& what_is_lacking) {
  for (const auto& [id, saved] : earlier.saved) {
    if (!earlier.published.contains(id) || saved.grade.provenance.team.empty()) continue;
    throw InputError(fmt::format("{}: holds the marks of groups' members; give {}, or choose another --out",
                                 earlier.folder.string(), what_is_lacking));
  }
}

std::vector<Submission> absentees(const GradingFolder& folder, const Attendance& now,
                                  const Decisions& decisions, bool is_a_part) {
  const EarlierGrading& earlier = folder.earlier;
  std::map<std::string, Grade> rows;
  for (const auto& [id, row] : earlier.published) {
    if (without_adjustments(row).status != Status::missing) rows[id] = without_adjustments(row);
  }
  for (const auto& [id, saved] : earlier.saved) {
    // Whom the last grading left out stays out, unless that was by a decision, which may be taken back.
    if (earlier.published.empty() || rows.contains(id) ||
        !earlier.ledger.basis_of(id, "withdrawn", "true").empty())
      rows[id] = saved.grade;
  }
  for (const Submission& submission : now.download.submissions) rows.erase(submission.id);

  std::vector<Submission> absent;
  for (const auto& [id, row] : rows) {
    const Decision* decision = decisions.find(id);
    const bool has_left_teammate =
        !row.provenance.same_as.empty() && (decision == nullptr || decision->same_as.empty());
    if (is_now_shared(earlier.find_saved(id), now) || (has_left_teammate && !is_a_part) ||
        (decision == nullptr && is_now_named(row, now)))
      continue;
    Submission& student =
        absent.emplace_back(Submission{.id = id, .name = row.name, .provenance = row.provenance});
    if (is_a_part) continue;
    student.provenance.is_absent = true;
    student.late = row.late;
    student.notes = row.notes;
    if (row.submission_hash.empty()) student.review_reason = row.reason;
    try {
      if (!row.submission_hash.empty()) student.sources = folder.kept_sources(row);
    } catch (const std::runtime_error&) {
      // The row stays as it is, as one that --only does not name.
    }
  }
  return absent;
}

}  // namespace arena
