#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "grading/platforms/grade_sheet.hpp"

namespace arena {
namespace {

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

}  // namespace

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
    for (const SheetStudent* student : members[key]) {
      Submission& member = shared[student->who.id] = folder;
      member.id = student->who.id;
      member.name = student->who.name;
      member.provenance.team = *spellings[key].begin();
      member.notes.push_back("this is the work of the group " + text::in_quotes(member.provenance.team));
    }
  }
  for (Submission& folder : others) {
    if (members.contains(team_key(folder.name))) {
      download.warnings.push_back(
          fmt::format("several groups are called {}, so their marks go to nobody; rename "
                      "them in Moodle, and download both files again",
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
