#include "grading/returned_feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/grade_sheets.hpp"
#include "platforms/feedback_zip.hpp"
#include "platforms/layout.hpp"

namespace arena {
namespace {

bool has_same_mark(Grade one, Grade other) {
  for (Grade* grade : {&one, &other})
    std::erase_if(grade->adjustments, [](const Adjustment& line) { return line.kind == "same_as"; });
  return one.adjustments == other.adjustments && one.status == other.status &&
         std::ranges::equal(one.tests, other.tests, {}, &TestResult::score, &TestResult::score);
}

Grade without_words(Grade grade) {
  std::erase_if(grade.adjustments, [](const Adjustment& line) { return line.points == 0; });
  return grade;
}

// All members read it, so it holds nothing that was decided for only some of them.
std::string groups_feedback(const Rubric& rubric, const std::vector<Grade>& members, bool reveal) {
  Grade common = members[0];
  common.id = common.name = common.provenance.team;
  const auto has_same_points = [&](const Grade& member) {
    return has_same_mark(without_words(member), without_words(common));
  };
  const bool is_one_mark = std::ranges::all_of(members, has_same_points);
  std::vector<Adjustment> shared = common.adjustments;
  std::erase_if(shared, [&](const Adjustment& line) {
    const auto lacks_it = [&](const Grade& member) {
      return std::ranges::count(member.adjustments, line) == 0;
    };
    return (line.points != 0 && !is_one_mark) || std::ranges::any_of(members, lacks_it);
  });
  if (!is_one_mark) {
    common = without_adjustments(common);
    for (const TestResult& test : common.tests) common.max_score -= test.is_manual ? test.max_score : 0;
    std::erase_if(common.tests, std::mem_fn(&TestResult::is_manual));
    common.notes.emplace_back("This is what the group has in common. Your own grade is in the gradebook.");
  }
  common.adjustments = shared;
  const std::string feedback = feedback_text(rubric.title, student_copy(common, reveal));
  return is_one_mark ? feedback : feedback.substr(0, feedback.rfind("\nScore: "));
}

void pack_for_canvas(const Rubric& rubric, const std::vector<Grade>& grades, bool reveal,
                     std::vector<ZipEntry>& entries, std::vector<std::string>& unreached) {
  std::map<std::string, std::vector<Grade>> readers;  // by attachment
  for (const Grade& grade : grades) {
    if (!grade.provenance.attachment.empty()) readers[grade.provenance.attachment].push_back(grade);
    if (grade.provenance.attachment.empty() && grade.status != Status::missing) unreached.push_back(grade.id);
  }
  for (const auto& [attachment, members] : readers) {
    const auto entry = canvas_feedback(
        attachment, members.size() == 1 ? feedback_text(rubric.title, student_copy(members[0], reveal))
                                        : groups_feedback(rubric, members, reveal));
    if (entry) entries.push_back(*entry);
    const bool is_whole = entry && std::ranges::all_of(members, std::bind_front(has_same_mark, members[0]));
    for (const Grade& member : members) {
      if (!is_whole) unreached.push_back(member.id);
    }
  }
}

}  // namespace

FeedbackZip feedback_zip(const Rubric& rubric, const std::vector<Grade>& grades, bool reveal,
                         const std::string& gradebooks_platform, const RosterMatch& match) {
  // Under --only, some rows may be from another download.
  const auto came_from = [&](const char* layout) {
    return std::ranges::any_of(grades, [&](const Grade& grade) { return grade.provenance.layout == layout; });
  };
  const std::string platform = came_from("canvas")                                      ? "canvas"
                               : came_from("moodle") || gradebooks_platform == "moodle" ? "moodle"
                                                                                        : "";
  std::vector<ZipEntry> entries;
  std::vector<std::string> unreached;
  if (platform == "canvas") {
    pack_for_canvas(rubric, grades, reveal, entries, unreached);
  } else {
    for (const Grade& grade : grades) {
      if (grade.status == Status::missing) continue;
      const std::string feedback = feedback_text(rubric.title, student_copy(grade, reveal));
      if (platform != "moodle") {
        entries.push_back({text::file_name_for(grade.id) + ".txt", feedback});
      } else if (match.ids.contains(grade.id) || (match.ids.empty() && is_digits(grade.id))) {
        entries.push_back(
            moodle_feedback({match.ids.empty() ? grade.id : match.ids.at(grade.id), grade.name}, feedback));
      } else {
        unreached.push_back(grade.id);
      }
    }
  }
  FeedbackZip zip{make_zip(entries)};
  if (platform == "moodle" && match.ids.empty()) {
    zip.warnings.emplace_back(
        "if this is a group assignment, give --gradebook before you upload feedback.zip: without the "
        "worksheet, "
        "a group's feedback goes to the participant who has its number");
  }
  if (unreached.empty()) return zip;
  std::ranges::sort(unreached);
  zip.warnings.push_back(
      fmt::format("feedback.zip cannot bring {} their own feedback, so send it from feedback/. {}",
                  text::joined(unreached),
                  platform == "canvas" ? "Canvas needs an upload of theirs that is text or an archive, and "
                                         "shows a group's file to all its members"
                                       : "Moodle needs their row of the worksheet"));
  return zip;
}

}  // namespace arena
