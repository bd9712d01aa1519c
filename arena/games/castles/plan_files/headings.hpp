#pragma once

#include <optional>

#include "games/castles/plan_files/cells.hpp"

// What the headings of a plan file say about its columns.
namespace arena::castles {

enum class Heading { unknown, plan_name, name, author, given_name, family_name, aside };

// An aside is anything known to be neither a castle nor a name: an id, a time, a total, a comment.
Heading meaning_of(std::string_view heading);

// Headings that differ by a number: "Castle 1", "Castle 2", or "c1", "c2", or "1", "2".
struct Series {
  Columns columns;
  std::vector<std::int64_t> numbers;  // one for each column
  bool says_castle = false;

  // The columns in the order of their numbers, if those count up from 0 or 1 with no gap or repeat.
  std::optional<Columns> in_order() const;
};

// The series that most likely names the castles. It is empty if no heading has a number.
Series castle_series(const Cells& header);

}  // namespace arena::castles
