#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/grade_json.hpp"
#include "players/sources/sources.hpp"

namespace arena {

// Where a class's results go. While one lives, no other arena can write there.
class GradingFolder {
 public:
  explicit GradingFolder(fs::path path);

  const fs::path& path() const { return path_; }

  // The rows that grades.json had when the folder was opened, and the same by id without their adjustments.
  const std::vector<Grade>& last_grades() const { return last_grades_; }
  const std::map<std::string, Grade>& published() const { return published_; }

  // Nothing if the file is absent, damaged or cannot be read.
  std::optional<SavedGrade> saved(const std::string& id) const;
  void save(const SavedGrade& saved) const;

  // For a grading that cannot tell who is in which group, and so would lose their rows or overwrite others'.
  void refuse_if_of_groups(const std::string& what_is_lacking) const;

  // --only keeps the other rows, so they must be of the same students and, for a rank, of the same rubric.
  void require_rows_to_keep(const Download& download, const Rubric& rubric) const;

  // Adds each student whom the folder has graded and the list lacks, with no sources and no reason for
  // review.
  void add_absentees(std::vector<Submission>& submissions) const;

  // Exactly what was graded, for a second look or a replay.
  void keep_sources(const std::string& id, const Sources& sources) const;
  Sources kept_sources(const Grade& grade) const;  // throws unless they are the row's

  // Those of its last grading.
  Cases cases() const;
  void keep_cases(const Cases& cases) const;

  // grades.json, grades.csv, junit.xml and feedback/. Gives why any student's feedback was not written.
  std::vector<std::string> write_results(const Rubric& rubric, const Protections& protections,
                                         const std::vector<Grade>& grades, bool reveal) const;

 private:
  fs::path path_;
  Descriptor lock_;
  std::vector<Grade> last_grades_;
  std::map<std::string, Grade> published_;
};

// Of the rows in a folder's grades.json, if it has one. The folder need not be free.
std::set<std::string> graded_ids(const fs::path& folder);

}  // namespace arena
