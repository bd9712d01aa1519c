#pragma once

#include <compare>

#include "grading/store/mark.hpp"
#include "record/people.hpp"

namespace arena {

// Something that a person may decide about a student.
struct Matter {
  std::string key;        // of the adjustments file
  std::string test{};     // for `points`
  bool is_scale = false;  // the full marks that it is out of, rather than the upload that it is for

  auto operator<=>(const Matter&) const = default;
};

// All that the record knows of one person.
struct Classmate {
  Person person = 0;  // until they are stored
  Student student;

  // The upload that they were last graded on, with its tests and no adjustment. A failure of the arena's is
  // here only if there is nothing else.
  std::optional<Grade> work;
  std::string basis;  // a hash of all that its games depend on
  std::int64_t result = 0;

  std::optional<Mark> mark;        // from the last grading that listed them
  bool is_listed = false;          // by the last grading
  bool is_work_published = false;  // as that mark

  struct Decided {
    std::string value, basis;
    bool is_stored = false;
  };
  std::map<Matter, Decided> decided;

  // What that value was decided for; empty if it is news.
  std::string basis_of(const Matter& matter, const std::string& value) const {
    const auto found = decided.find(matter);
    return found != decided.end() && found->second.value == value ? found->second.basis : "";
  }
  void note(const Matter& matter, const std::string& value, const std::string& its_basis) {
    if (basis_of(matter, value) != its_basis) decided[matter] = {value, its_basis};
  }
};

// A score is decided anew if its reason changes.
inline std::string score_value(const std::string& points, const std::string& reason) {
  return points + '\n' + reason;
}

}  // namespace arena
