#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/words.hpp"
#include "grading/platforms/grade_sheet.hpp"

namespace arena {
namespace {

using Students = std::vector<const SheetStudent*>;

template <class Person>
std::string name_and_id(const Person& person) {
  return fmt::format("{} ({})", person.name, person.id);
}

bool has_other_id(const GradeSheet& sheet, const SheetStudent& student, const std::string& id) {
  const auto is_id = [wanted = text::lower(id)](const std::string& cell) {
    return text::lower(cell) == wanted;
  };
  const CsvRow& row = sheet.file.rows[student.row];
  // An email address needs no heading.
  if (id.find('@') != std::string::npos) return std::ranges::any_of(row.cells, is_id);
  return !id.empty() && std::ranges::any_of(sheet.other_id_columns,
                                            [&](std::size_t column) { return is_id(row.cell(column)); });
}

bool names_agree(const Submission& submission, const SheetStudent& student) {
  const bool is_nameless = submission.name == submission.id && submission.provenance.layout != "moodle";
  if (is_nameless || student.who.name.empty()) return true;
  const bool is_blind = !student.pseudonym.empty() && student.who.name == student.pseudonym + student.who.id;
  return is_same_person(submission.name, student.who.name) ||
         is_same_person(submission.name, student.pseudonym) ||
         (is_blind && submission.provenance.layout == "moodle");
}

// The rows that have one of the submission's ids. Of several, those that also have its name.
Students fitting_students(const GradeSheet& sheet, const Submission& submission) {
  const auto& [layout, email, team] = submission.provenance;
  const bool is_platforms_number = layout == "canvas" || layout == "moodle";
  Students fitting;
  Students named;
  for (const SheetStudent& student : sheet.students) {
    const bool fits = student.who.id == submission.id || has_other_id(sheet, student, email) ||
                      (!is_platforms_number && has_other_id(sheet, student, submission.id));
    if (fits) fitting.push_back(&student);
    if (fits && names_agree(submission, student)) named.push_back(&student);
  }
  return named.empty() ? fitting : named;
}

// Canvas puts a group's name before a member's id, and a login may come with a nickname. But Moodle's
// number may be a group's or from another assignment, and Gradescope's is whatever the student typed.
bool trusts_id_over_name(const GradeSheet& sheet, const Submission& submission, const SheetStudent& student) {
  const auto& [layout, email, team] = submission.provenance;
  if (layout == "gradescope") return has_other_id(sheet, student, email);
  if (student.who.id != submission.id) return share_a_word(submission.name, student.who.name);
  return sheet.platform == "canvas" && (layout == "canvas" || layout.empty());
}

// Whether the mark can go to the one row that fits. All that is amiss gets a warning.
bool is_safe_match(const GradeSheet& sheet, const Submission& submission, const Students& fitting,
                   std::vector<std::string>& warnings) {
  const std::string who = name_and_id(submission);
  std::vector<std::string> rows;
  for (const SheetStudent* student : fitting) rows.push_back(name_and_id(student->who));
  if (fitting.size() != 1) {
    warnings.push_back(fitting.empty() ? who + " has a submission, but is not in the gradebook"
                                       : fmt::format("{} fits the gradebook's {}, so the mark goes to nobody",
                                                     who, text::joined(rows, " and ")));
    return false;
  }
  if (names_agree(submission, *fitting[0])) return true;
  const bool is_trusted = trusts_id_over_name(sheet, submission, *fitting[0]);
  warnings.push_back(fmt::format(
      "{} has the id of the gradebook's {}, but another name; {}", who, rows[0],
      is_trusted ? "the mark goes by the id, so check that row"
                 : "the mark goes to nobody. If they are one person, put the same name in the gradebook"));
  return is_trusted;
}

}  // namespace

RosterMatch Gradebook::match(std::vector<Submission>& submissions) const {
  RosterMatch result;
  std::set<const SheetStudent*> fitted;
  std::map<const SheetStudent*, std::vector<Submission*>> claims;
  for (Submission& submission : submissions) {
    const Students fitting = fitting_students(*sheet_, submission);
    fitted.insert(fitting.begin(), fitting.end());
    if (is_safe_match(*sheet_, submission, fitting, result.warnings))
      claims[fitting[0]].push_back(&submission);
  }
  for (const SheetStudent& student : sheet_->students) {
    if (student.is_real && !fitted.contains(&student)) result.without_submission.push_back(student.who);
    const std::vector<Submission*>& claimants = claims[&student];
    if (claimants.size() == 1) {
      result.ids[claimants[0]->id] = student.who.id;
      if (student.late) claimants[0]->late = student.late;
    } else if (!claimants.empty()) {
      std::vector<std::string> ids;
      ids.reserve(claimants.size());
      for (const Submission* claimant : claimants) ids.push_back(claimant->id);
      for (const std::string& id : ids) result.rivals[id] = id == ids[0] ? ids[1] : ids[0];
      result.warnings.push_back(
          fmt::format("the submissions {} each fit the gradebook's {}, so that row stays as it is",
                      text::joined(ids, " and "), name_and_id(student.who)));
    }
  }
  return result;
}

}  // namespace arena
