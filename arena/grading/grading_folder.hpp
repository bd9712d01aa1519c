#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/grade_json.hpp"
#include "sources/sources.hpp"

namespace arena {

// Where a class's results go. While one lives, no other arena can write there.
class GradingFolder {
 public:
  explicit GradingFolder(fs::path path);

  const fs::path& path() const { return path_; }

  std::optional<SavedGrade> saved(const std::string& id) const;
  void save(const SavedGrade& saved) const;

  // Exactly what was graded, for a second look or a replay.
  void keep_sources(const std::string& id, const Sources& sources) const;

  // grades.json, grades.csv, junit.xml and feedback/.
  void write_results(const Rubric& rubric, const Protections& protections, const std::vector<Grade>& grades,
                     bool reveal) const;

 private:
  fs::path path_;
  Descriptor lock_;
};

// The id itself where that is a safe file name, and otherwise a safe likeness that no other id has.
std::string file_name_for(const std::string& id);

}  // namespace arena
