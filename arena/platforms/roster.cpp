#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "platforms/grade_sheet.hpp"
#include "platforms/groups.hpp"
#include "platforms/site_folder.hpp"
#include "platforms/student.hpp"

namespace arena {
namespace {

using Students = std::vector<const SheetStudent*>;

// As "Red-Bo Marsh" holds "Bo Marsh", and "Marsh" does not.
bool holds_whole_name(std::string_view text, std::string_view name) {
  return is_same_person(text, name) && words_of_name(text).size() >= words_of_name(name).size();
}

bool share_a_word(std::string_view one, std::string_view other) {
  const std::vector<std::string> words = words_of_name(one);
  return std::ranges::find_first_of(words, words_of_name(other)) != words.end();
}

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
  const std::string& layout = submission.provenance.layout;
  const std::string& email = submission.provenance.email;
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
  const std::string& layout = submission.provenance.layout;
  const std::string& email = submission.provenance.email;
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

// Equal for a group's name and its folder's. Moodle writes "_" as a space and "&" as "&amp;", and then drops
// what a file's name may not hold.
std::string team_key(std::string name) {
  std::erase_if(name,
                [](char c) { return std::string_view("&<>\"`|':\\/").find(c) != std::string_view::npos; });
  for (const std::string_view entity : {"amp;", "lt;", "gt;", "quot;"})
    name = text::replaced(name, entity, "");
  std::ranges::replace(name, '_', ' ');
  name.erase(std::unique(name.begin(), name.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             name.end());
  return text::composed(text::trim(name));
}

// Also true of "Team Red-Ada Lovelace_11", as older versions of Moodle give each member a folder.
bool is_participants_folder(const GradeSheet& sheet, const Submission& folder) {
  return std::ranges::any_of(sheet.students, [&](const SheetStudent& student) {
    return student.who.id == folder.id && (holds_whole_name(folder.name, student.who.name) ||
                                           is_same_person(folder.name, student.pseudonym));
  });
}

// Without its English heading, it is the column that holds the name of a folder that is no participant's.
std::optional<std::size_t> team_column(const GradeSheet& sheet, const std::vector<Submission>& folders) {
  if (const auto column = sheet.column_headed({"Group"})) return column;
  std::set<std::string> keys;
  for (const Submission& folder : folders) {
    if (!is_participants_folder(sheet, folder)) keys.insert(team_key(folder.name));
  }
  keys.erase("");
  for (const std::size_t column : sheet.team_columns) {
    for (const SheetStudent& student : sheet.students) {
      if (keys.contains(team_key(sheet.file.rows[student.row].cell(column)))) return column;
    }
  }
  return std::nullopt;
}

void add_from_row(const SheetStudent& student, Submission& submission) {
  if (submission.provenance.email.empty()) submission.provenance.email = student.email;
  if (!submission.provenance.same_as.empty() || submission.provenance.layout == site_layout) return;
  submission.provenance.odd_status = student.odd_status;
  if (!student.late) return;
  submission.late = student.late;
  submission.provenance.late_by = student.late_by;
  submission.provenance.time = student.time;
}

}  // namespace

RosterMatch Gradebook::match(std::vector<Submission>& submissions) const {
  RosterMatch result;
  result.is_team_assignment = sheet_->platform == "moodle" && sheet_->column_headed({"Group"});
  std::set<const SheetStudent*> fitted;
  std::map<const SheetStudent*, std::vector<std::string>> claims;
  for (Submission& submission : submissions) {
    const Students fitting = fitting_students(*sheet_, submission);
    fitted.insert(fitting.begin(), fitting.end());
    if (is_safe_match(*sheet_, submission, fitting, result.warnings))
      claims[fitting[0]].push_back(submission.id);
  }
  for (const SheetStudent& student : sheet_->students) {
    if (student.is_real && !fitted.contains(&student)) result.without_submission.push_back(student.who);
    const std::vector<std::string>& ids = claims[&student];
    if (ids.size() == 1) {
      result.ids[ids[0]] = student.who.id;
      Submission& submission = *std::ranges::find(submissions, ids[0], &Submission::id);
      if (!names_agree(submission, student)) {
        result.under_other_names.insert(ids[0]);
      } else if (!student.who.name.empty() && student.pseudonym.empty()) {
        result.full_names[ids[0]] = student.who.name;
      }
      add_from_row(student, submission);
    } else if (!ids.empty()) {
      for (const std::string& id : ids) result.rivals[id] = id == ids[0] ? ids[1] : ids[0];
      result.warnings.push_back(
          fmt::format("the submissions {} each fit the gradebook's {}, so that row stays as it is",
                      text::joined(ids, " and "), name_and_id(student.who)));
    }
  }
  return result;
}

void Gradebook::share_among_members(Download& download) const {
  const GradeSheet& sheet = *sheet_;
  if (sheet.platform != "moodle" || download.layout != "moodle") return;
  const std::optional<std::size_t> column = team_column(sheet, download.submissions);
  if (!column) return;
  std::map<std::string, std::vector<const SheetStudent*>> members;
  std::map<std::string, std::set<std::string>> spellings;
  for (const SheetStudent& student : sheet.students) {
    const std::string team = sheet.file.rows[student.row].cell(*column);
    if (team.empty()) continue;
    members[team_key(team)].push_back(&student);
    spellings[team_key(team)].insert(team);
  }
  std::multiset<std::string> folder_keys;
  for (const Submission& folder : download.submissions) folder_keys.insert(team_key(folder.name));

  std::map<std::string, Submission> shared;
  std::vector<Submission> others;
  for (const Submission& folder : download.submissions) {
    const std::string key = team_key(folder.name);
    if (folder_keys.count(key) > 1 || spellings[key].size() != 1) {
      others.push_back(folder);
      continue;
    }
    for (const SheetStudent* student : members[key])
      shared[student->who.id] = as_member(folder, student->who, *spellings[key].begin());
  }
  for (Submission& folder : others) {
    if (members.contains(team_key(folder.name))) {
      add_note(
          download.warnings,
          fmt::format("several groups are called {}, so their marks go to nobody; rename them in Moodle, and "
                      "download both files again",
                      text::in_quotes(folder.name)));
    }
    // A group's number must not pass for a participant's.
    const bool keeps_id = !shared.contains(folder.id) && is_participants_folder(sheet, folder);
    if (!keeps_id && text::parse_integer(folder.id)) folder.id = folder.name + '_' + folder.id;
    shared[folder.id] = folder;
  }
  download.submissions.clear();
  for (auto& [id, submission] : shared) download.submissions.push_back(std::move(submission));
}

}  // namespace arena
