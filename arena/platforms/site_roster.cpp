#include "platforms/site_roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "platforms/grade_sheet.hpp"
#include "platforms/layout.hpp"

namespace arena {
namespace {

class RosterReader {
 public:
  explicit RosterReader(const GradeSheet& sheet) : sheet_(sheet) {}

  std::vector<SitePerson> read_plain() {
    for (const CsvRow& row : std::span(sheet_.file.rows).subspan(sheet_.header_row + 1)) {
      const auto past_headings =
          row.cells.begin() + std::min(std::ssize(row.cells), std::ssize(sheet_.header().cells));
      if (!std::all_of(past_headings, row.cells.end(), std::mem_fn(&std::string::empty)))
        sheet_.file.fail(
            row, "this row has more cells than there are headings; put a name with a comma in quotes");
      const std::string role = text::lower(cell(row, {"role"}));
      if (!role.empty() && role != "student" && role != "staff")
        sheet_.file.fail(row, "a role is student or staff, not " + text::in_quotes(role));
      add(row, {cell(row, {"id"}), cell(row, {"name"}), cell(row, {"email", "e-mail", "email address"}), "",
                role == "staff"});
    }
    if (std::ranges::all_of(people_, &SitePerson::is_staff))
      sheet_.file.fail(sheet_.header(), "no student follows the headings");
    return people_;
  }

  std::vector<SitePerson> read_gradebook() {
    for (const SheetStudent& student : sheet_.students) {
      const CsvRow& row = sheet_.file.rows[student.row];
      const std::string login = cell(row, {"SIS Login ID"});
      if (student.is_real)
        add(row,
            {student.who.id, student.who.name, login.find('@') == std::string::npos ? student.email : login});
    }
    return people_;
  }

 private:
  std::string cell(const CsvRow& row, std::initializer_list<std::string_view> headings) const {
    return row.cell(sheet_.column_headed(headings).value_or(row.cells.size()));
  }

  // Strangers must not come to share their work through a word for having no group.
  std::string group_in(const CsvRow& row) {
    static const std::set<std::string> none{"-", "–", "—", "none", "n/a", "na", "no group", "default group"};
    std::string group = cell(row, {"group", "group name", "group_name", "team"});
    if (none.contains(text::lower(group))) return "";
    const std::string plain = text::without_case_or_accents(group.substr(0, group.find_last_not_of('.') + 1));
    const std::string& first = spellings_.emplace(plain, group).first->second;
    if (first != group)
      sheet_.file.fail(row, fmt::format("is {} the group {}? Spell them alike, or more differently",
                                        text::in_quotes(group), text::in_quotes(first)));
    return group;
  }

  void add(const CsvRow& row, SitePerson person) {
    if (person.id.empty()) sheet_.file.fail(row, "this row has no id");
    if (person.name.empty()) sheet_.file.fail(row, "this row has no name");
    // As a spreadsheet may save a number.
    if (const std::string whole = person.id.substr(0, person.id.size() - 2);
        person.id.ends_with(".0") && is_digits(whole))
      person.id = whole;
    if (person.id.starts_with("group ") || (person.id == "staff" && !person.is_staff))
      sheet_.file.fail(row, text::in_quotes(person.id) + " cannot be a student's id");
    if (const auto [first, fresh] = lines_.emplace(person.id, row.line); !fresh)
      sheet_.file.fail(
          row, fmt::format("the id {} is also on line {}", text::in_quotes(person.id), first->second));
    if (!person.is_staff) person.group = group_in(row);
    // The adjustments tell a group from a student by no more than that, unless it is a number.
    if (!text::parse_integer(person.group)) groups_.insert(person.group);
    for (const std::string& word : {person.id, person.group}) {
      if (groups_.contains(word) && lines_.contains(word))
        sheet_.file.fail(row,
                         text::in_quotes(word) + " is both an id and a group; give the group another name");
    }
    people_.push_back(std::move(person));
  }

  const GradeSheet& sheet_;
  std::vector<SitePerson> people_;
  std::map<std::string, std::int64_t> lines_;
  std::map<std::string, std::string> spellings_;
  std::set<std::string> groups_;
};

}  // namespace

std::vector<SitePerson> read_site_roster(std::string_view bytes, const std::string& file_name) {
  GradeSheet sheet{.file = parse_csv_file(bytes, file_name), .is_only_roster = true};
  for (; sheet.header_row < std::min(sheet.file.rows.size(), most_title_rows); ++sheet.header_row) {
    if (sheet.column_headed({"id"}) && sheet.column_headed({"name"})) return RosterReader(sheet).read_plain();
    if (read_platforms_sheet(sheet, std::nullopt)) return RosterReader(sheet).read_gradebook();
  }
  throw InputError(
      file_name +
      ":1: a roster needs the columns id and name, or is a Canvas gradebook or a Moodle worksheet");
}

}  // namespace arena
