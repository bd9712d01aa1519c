#include "grading/returned_feedback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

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
  common.id = common.name = common.provenance.team.empty() ? "your group" : common.provenance.team;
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
  }
  common.adjustments = shared;
  for (const Grade& member : members) {
    if (member.late != members[0].late) common.late.reset();
    std::erase_if(common.notes,
                  [&](const std::string& note) { return std::ranges::count(member.notes, note) == 0; });
  }
  if (!is_one_mark)
    common.notes.emplace_back("This is what the group has in common. Your own grade is in the gradebook.");
  return (is_one_mark ? feedback_text : feedback_without_score)(rubric.title, student_copy(common, reveal));
}

// Canvas names a group's upload after the group, and gives it the id of one member.
bool may_be_canvas_group(const Grade& row, const RosterMatch& match) {
  return row.provenance.layout == "canvas" && row.provenance.team.empty() && row.provenance.circle.empty() &&
         match.under_other_names.contains(row.id);
}

bool has_personal_mark(const Grade& row) {
  return std::ranges::any_of(row.adjustments, [](const Adjustment& line) {
    return line.kind == "score" || line.kind == "extension";
  });
}

// The row of another member, of whom nothing is known.
Grade as_a_teammates(Grade row) {
  if (has_personal_mark(row)) return without_adjustments(row);
  std::erase_if(row.adjustments,
                [](const Adjustment& line) { return line.kind == "comment" || line.kind == "reason"; });
  return row;
}

// Whether a teammate who has no upload may be in the row's group on Canvas.
bool has_silent_teammate(const Grade& row, const std::vector<Grade>& grades) {
  return std::ranges::any_of(grades, [&](const Grade& other) {
    return other.provenance.same_as == row.id && other.provenance.attachment.empty();
  });
}

// Those whom Canvas may grade as one. The group with no key holds all whose teammates are not known.
std::map<std::string, std::vector<Grade*>> canvas_groups(const RosterMatch& match,
                                                         std::vector<Grade>& grades) {
  // A student who has a score and no upload could be in any group whose members are not known.
  const bool has_stray_score = std::ranges::any_of(grades, [](const Grade& row) {
    return row.score() && without_adjustments(row).status == Status::missing;
  });
  std::map<std::string, std::vector<Grade*>> groups;
  for (Grade& row : grades) {
    const auto uploader = std::ranges::find(grades, row.provenance.same_as, &Grade::id);
    const Grade& work = uploader != grades.end() ? *uploader : row;
    // By same_as, a student also gets the name of a group that Canvas does not have them in.
    const bool is_member =
        !row.provenance.team.empty() && (&work == &row || !row.provenance.attachment.empty());
    if (may_be_canvas_group(work, match)) {
      groups[has_stray_score ? "" : team_of(work.id, work.provenance)].push_back(&row);
    } else if (row.provenance.layout == "canvas" && is_member && row.provenance.circle.empty()) {
      groups[team_of(row.id, row.provenance)].push_back(&row);
    }
  }
  for (Grade& row : grades) {
    if (groups.contains("") && row.score() && without_adjustments(row).status == Status::missing)
      groups[""].push_back(&row);
  }
  return groups;
}

class ZipPacker {
 public:
  ZipPacker(const Rubric& rubric, const std::vector<Grade>& grades, bool reveal, const RosterMatch& match)
      : rubric_(rubric), reveal_(reveal), match_(match) {
    std::ranges::copy_if(grades, std::back_inserter(grades_), [](const Grade& grade) {
      return grade.status != Status::missing && !grade.provenance.is_absent;
    });
  }

  void pack_by_id() {
    for (const Grade& grade : grades_)
      entries.push_back({text::file_name_for(grade.id) + ".txt", own_feedback(grade)});
  }

  void pack_for_canvas() {
    // Under --only, those who have an attachment in common may be from different downloads.
    std::map<std::string, std::string> circles;
    for (const Grade& grade : grades_) {
      std::string& circle = circles[canvas_attachment_id(grade.provenance.attachment)];
      circle = std::max(circle, grade.provenance.circle);
    }
    const auto audience = [&](const Grade& grade) -> std::string {
      const Provenance& from = grade.provenance;
      if (from.attachment.empty()) return "";
      if (!from.team.empty()) return "group " + from.team;
      const std::string id = canvas_attachment_id(from.attachment);
      return circles[id].empty() ? "attachment " + id : "circle " + circles[id];
    };
    for (const auto& [key, readers] : audiences(audience)) {
      const Grade& first = readers[0];
      send(readers,
           may_be_canvas_group(first, match_) || (match_.ids.empty() && has_silent_teammate(first, grades_)),
           std::bind_front(canvas_feedback, first.provenance.attachment));
    }
  }

  // In a team assignment, Moodle takes every number for a group's.
  void pack_for_moodle() {
    const bool is_of_teams =
        match_.is_team_assignment || std::ranges::any_of(grades_, [](const Grade& grade) {
          return grade.provenance.layout == "moodle" && !grade.provenance.team.empty();
        });
    const auto folder = [&](const Grade& grade) -> std::string {
      const Provenance& from = grade.provenance;
      const bool is_participant = match_.ids.contains(grade.id);
      if (is_of_teams && from.team.empty() && is_participant) return "";
      if (from.layout == "moodle" && !from.attachment.empty()) return from.attachment;
      if (is_of_teams || !(is_participant || (match_.ids.empty() && is_digits(grade.id)))) return "";
      return moodle_feedback_folder({is_participant ? match_.ids.at(grade.id) : grade.id, grade.name});
    };
    for (const auto& audience : audiences(folder)) {
      send(audience.second, false, [&](const std::string& feedback) {
        return ZipEntry{audience.first + "/feedback.txt", feedback};
      });
    }
  }

  std::vector<ZipEntry> entries;
  std::set<std::string> unreached;

 private:
  std::string own_feedback(const Grade& grade) const {
    return feedback_text(rubric_.title, student_copy(grade, reveal_));
  }

  // Those who would read one file. A student with an empty key can be sent none.
  template <class Key>
  std::map<std::string, std::vector<Grade>> audiences(Key key_of) {
    std::map<std::string, std::vector<Grade>> readers;
    for (const Grade& grade : grades_) readers[key_of(grade)].push_back(grade);
    for (const Grade& grade : readers[""]) unreached.insert(grade.id);
    readers.erase("");
    return readers;
  }

  void send(const std::vector<Grade>& rows, bool has_other_readers,
            const std::function<std::optional<ZipEntry>(const std::string&)>& packed) {
    std::vector<Grade> readers = rows;
    // A group's only row may have teammates who were withdrawn.
    if (has_other_readers || (rows.size() == 1 && !rows[0].provenance.team.empty()))
      readers.push_back(as_a_teammates(rows[0]));
    std::optional<ZipEntry> entry;
    if (std::ranges::adjacent_find(readers, std::not_equal_to(), &Grade::submission_hash) == readers.end())
      entry =
          packed(readers.size() == 1 ? own_feedback(readers[0]) : groups_feedback(rubric_, readers, reveal_));
    if (entry) entries.push_back(*entry);
    if (entry && std::ranges::all_of(readers, std::bind_front(has_same_mark, readers[0]))) return;
    for (const Grade& row : rows) unreached.insert(row.id);
  }

  const Rubric& rubric_;
  std::vector<Grade> grades_;
  bool reveal_;
  const RosterMatch& match_;
};

}  // namespace

FeedbackZip feedback_zip(const Rubric& rubric, const std::vector<Grade>& grades, bool reveal,
                         const std::string& gradebooks_platform, const RosterMatch& match) {
  // Under --only, some rows may be from another download.
  const auto came_from = [&](const char* layout) {
    return std::ranges::any_of(grades, [&](const Grade& grade) {
      return grade.provenance.layout == layout && !grade.provenance.is_absent;
    });
  };
  ZipPacker packer(rubric, grades, reveal, match);
  std::string platform;
  std::string limit;
  if (came_from("canvas")) {
    platform = "canvas";
    packer.pack_for_canvas();
    limit = "Canvas needs an upload of theirs that is text or an archive";
  } else if (came_from("moodle") || gradebooks_platform == "moodle") {
    platform = "moodle";
    packer.pack_for_moodle();
    limit = "Moodle needs their number or, in a team assignment, their group's";
  } else {
    packer.pack_by_id();
  }
  FeedbackZip zip{make_zip(packer.entries), platform};
  if (packer.unreached.empty()) return zip;
  zip.warnings.push_back(
      fmt::format("feedback.zip cannot bring {} their own feedback, so send it from feedback/. {}, and shows "
                  "a group's file to all its members",
                  text::joined(std::vector(packer.unreached.begin(), packer.unreached.end())), limit));
  return zip;
}

std::set<std::string> hold_back_groups(const RosterMatch& match, std::vector<Grade>& grades) {
  std::set<std::string> held;
  for (const auto& [key, members] : canvas_groups(match, grades)) {
    const bool is_known = !key.empty() && !members[0]->provenance.team.empty();
    const bool may_differ = !is_known && members.size() == 1 && has_personal_mark(*members[0]);
    if (!may_differ &&
        std::ranges::adjacent_find(members, std::not_equal_to(), &Grade::score) == members.end())
      continue;
    for (Grade* member : members) {
      if (!member->score()) continue;
      held.insert(member->id);
      member->attention.push_back(
          {"Left out of the gradebook",
           fmt::format(
               "the mark is left out of gradebook.csv, as Canvas would give one member's to the whole group; "
               "{}turn on \"Assign grades to each student individually\" there, and add "
               "--individual-grades{}",
               is_known ? "" : "give --groups, or ",
               is_known ? "" : ". If there are no groups, just add that")});
    }
  }
  return held;
}

}  // namespace arena
