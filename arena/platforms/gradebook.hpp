#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "platforms/submissions.hpp"

namespace arena {

struct RosterEntry {
  std::string id, name;
};

struct GradebookEntry {
  std::string id;
  double score = 0;
  double max_score = 0;
  std::string feedback;  // plain text
  std::string title;     // with which it begins, as did that of any earlier grading
};

struct RosterMatch {
  std::map<std::string, std::string> ids;         // in the gradebook, by the submission's id
  std::map<std::string, std::string> full_names;  // of those rows, where the download has the same name
  std::map<std::string, std::string> rivals;      // by the submission's id, another that fits the same row
  std::vector<RosterEntry> without_submission;
  std::set<std::string> under_other_names;  // than their rows have, as a Canvas group's upload is
  bool is_team_assignment = false;          // on Moodle
  std::vector<std::string> warnings;  // of each submission that has no row, or another name than its row

  bool gives(const std::string& id_in_gradebook) const {
    return std::ranges::any_of(ids, [&](const auto& one) { return one.second == id_in_gradebook; });
  }
};

struct FilledGradebook {
  std::string bytes;  // which, once uploaded, change only these grades and Moodle's comments
  bool has_new_grades = false;
  std::vector<std::string> warnings;  // what to know before uploading it, apart from the match; printable
};

struct GradeSheet;

// A Canvas gradebook export or a Moodle grading worksheet, to be filled in and uploaded again.
class Gradebook {
 public:
  // Checks the whole file: nothing fails later. `column` is the assignment's title or id, and is needed
  // only if there are several. Throws InputError.
  static Gradebook read(const fs::path& file, const std::optional<std::string>& column);

  std::string platform() const;  // canvas or moodle
  std::string column() const;    // the heading of the column that is filled in

  // Of a Moodle worksheet: it differs once any grade has been uploaded. Otherwise empty.
  std::string edition() const;

  // Replaces the submission of each Moodle group with one for each member that the worksheet lists.
  void share_among_members(Download& download) const;

  // Gives each submission its row, or none where there is any doubt, and what Moodle says of it there.
  RosterMatch match(std::vector<Submission>& submissions) const;

  // Scores are scaled to the assignment's points.
  FilledGradebook fill(const std::vector<GradebookEntry>& entries) const;

 private:
  std::shared_ptr<const GradeSheet> sheet_;
};

}  // namespace arena
