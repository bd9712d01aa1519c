#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace arena {

struct RosterEntry {
  std::string id, name;
};

struct GradebookEntry {
  std::string id;
  std::optional<double> score;  // without one, the student's row stays as it is
  double max_score = 0;
  std::string feedback;  // plain text
};

struct RosterMismatch {
  std::vector<RosterEntry> without_submission;
  std::vector<std::string> not_on_roster;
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
  std::vector<RosterEntry> roster() const;
  RosterMismatch mismatch(const std::vector<std::string>& submitted_ids) const;

  // The file's bytes, with only the grades and Moodle's feedback changed. Scores are scaled to the
  // assignment's points.
  std::string filled(const std::vector<GradebookEntry>& entries) const;

  // What the instructor should know before uploading filled(entries), apart from the mismatch. Printable.
  std::vector<std::string> warnings(const std::vector<GradebookEntry>& entries) const;

 private:
  std::shared_ptr<const GradeSheet> sheet_;
};

}  // namespace arena
