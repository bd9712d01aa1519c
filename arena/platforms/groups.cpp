#include "platforms/groups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "platforms/grade_sheet.hpp"
#include "platforms/layout.hpp"

namespace arena {

Groups read_groups(const fs::path& file) {
  GradeSheet sheet{.file = read_csv_file(file)};
  const std::vector<CsvRow>& rows = sheet.file.rows;
  while (sheet.header_row < rows.size() &&
         !(sheet.column_headed({"canvas_user_id"}) && sheet.column_headed({"group_name"})))
    ++sheet.header_row;
  if (sheet.header_row == rows.size()) {
    throw InputError(
        file.string() +
        ":1: this is not Canvas's export of a group set, which has the columns canvas_user_id and "
        "group_name. A Moodle worksheet names its groups itself.");
  }
  const auto cell = [&](const CsvRow& row, std::string_view heading) {
    return row.cell(sheet.column_headed({heading}).value_or(row.cells.size()));
  };
  Groups groups;
  std::map<std::string, const CsvRow*> row_of_member;
  std::map<std::string, const CsvRow*> row_of_group;
  for (const CsvRow& row : std::span(rows).subspan(sheet.header_row + 1)) {
    const std::string group = cell(row, "group_name");
    std::string id = cell(row, "canvas_user_id");
    if (id.ends_with(".0")) id.resize(id.size() - 2);
    if (!is_digits(id))
      sheet.file.fail(row, text::in_quotes(id) + " is not a Canvas user id; export the groups again");
    if (group.empty()) continue;
    const CsvRow& first = *row_of_group.emplace(group, &row).first->second;
    if (cell(first, "canvas_group_id") != cell(row, "canvas_group_id")) {
      sheet.file.fail(row, fmt::format("another group is called {} on line {}; rename one of them",
                                       text::in_quotes(group), first.line));
    }
    const auto [earlier, fresh] = row_of_member.emplace(id, &row);
    if (fresh) groups[group].push_back({id, cell(row, "name").empty() ? id : cell(row, "name")});
    if (cell(*earlier->second, "group_name") != group)
      sheet.file.fail(row, fmt::format("{} is in another group on line {}", id, earlier->second->line));
  }
  return groups;
}

bool share_within_groups(const Groups& groups, const std::set<std::string>& yielded, Download& download) {
  bool has_work = false;
  for (const auto& [group, members] : groups) {
    std::vector<Submission> handed_in;
    for (const RosterEntry& member : members) {
      const auto own = std::ranges::find(download.submissions, member.id, &Submission::id);
      if (own != download.submissions.end() && !yielded.contains(member.id)) handed_in.push_back(*own);
    }
    if (handed_in.empty()) continue;
    has_work = true;
    Submission work = handed_in[0];
    std::vector<std::string> ids;
    std::set<std::pair<std::string, std::optional<bool>>> versions;
    for (const Submission& one : handed_in) {
      ids.push_back(one.id);
      versions.emplace(one.provenance.upload_hash, one.late);
    }
    if (versions.size() > 1) {
      work.sources.reset();
      work.upload.reset();
      work.review_reason =
          "it is unclear whose upload is the group's: there is one from each of " + text::joined(ids);
    }
    for (const RosterEntry& member : members)
      put_submission(download.submissions, as_member(work, member, group));
  }
  return has_work;
}

Submission as_member(Submission work, const RosterEntry& member, const std::string& group) {
  work.id = member.id;
  work.name = member.name;
  work.provenance.team = group;
  work.notes.push_back("this is the work of the group " + text::in_quotes(group));
  return work;
}

void put_submission(std::vector<Submission>& submissions, Submission submission) {
  const auto place = std::ranges::lower_bound(submissions, submission.id, {}, &Submission::id);
  if (place != submissions.end() && place->id == submission.id) {
    *place = std::move(submission);
  } else {
    submissions.insert(place, std::move(submission));
  }
}

}  // namespace arena
