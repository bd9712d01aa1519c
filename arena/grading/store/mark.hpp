#pragma once

#include <map>

#include "grading/grade.hpp"

namespace arena {

// What a finished grading gave one student.
struct Mark {
  std::string id, name;
  Status status = Status::graded;
  std::optional<Points> score, earned;
  Points max_score = 0;
  std::map<std::string, Points> manual;    // the points that were given, by test
  std::map<std::string, Points> adjusted;  // by kind of adjustment
  std::string submission_hash, rubric_hash, upload_hash;
  bool has_work = false;
  bool is_absent = false;
};

Mark mark_of(const Grade& row);

}  // namespace arena
