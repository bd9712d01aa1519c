#pragma once

#include <set>
#include <string>
#include <vector>

#include "grading/earlier_grading.hpp"
#include "players/sources/sources.hpp"

namespace arena {

// Where a class's results go, for their owner alone. While one lives, no other arena can write there.
class GradingFolder {
 public:
  // Refuses a folder in which grading would overwrite something. Nothing is made on disk before begin().
  explicit GradingFolder(const fs::path& path);
  void begin(const Cases& cases);

  const fs::path& path() const { return earlier.folder; }

  void save(const SavedGrade& saved) const;

  // Exactly what was graded, for a second look or a replay.
  void keep_sources(const std::string& id, const Sources& sources) const;
  Sources kept_sources(const Grade& grade) const;  // throws unless they are the row's

  // grades.json, grades.csv, junit.xml, ledger.json and feedback/. Gives why any student's feedback was not
  // written.
  std::vector<std::string> write_results(const Rubric& rubric, const Protections& protections,
                                         const std::vector<Grade>& grades, bool reveal) const;

  EarlierGrading earlier;

 private:
  Descriptor lock_;
  std::set<std::string> listed_;  // in grades.json, under the ids that they had there
};

}  // namespace arena
