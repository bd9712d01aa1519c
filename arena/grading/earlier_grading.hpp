#pragma once

#include <map>
#include <string>

#include "grading/adjustments/ledger.hpp"
#include "grading/grade_json.hpp"

namespace arena {

// What a grading folder holds from before. It is empty for a folder that is new.
struct EarlierGrading {
  fs::path folder;
  std::string title;
  std::map<std::string, Grade> published;   // the rows of grades.json, by id
  std::map<std::string, SavedGrade> saved;  // those of progress/, which after an interruption are newer
  Ledger ledger;
  Cases cases;
  bool has_damaged_grades = false;

  const SavedGrade* find_saved(const std::string& id) const;
};

// Changes nothing. Refuses a folder that a newer arena wrote, or with damage that grading cannot mend.
EarlierGrading read_earlier_grading(const fs::path& folder);

std::string cases_json(const Cases& cases);

}  // namespace arena
