#pragma once

#include "grading/rubric.hpp"

namespace arena {

// The conditions under which students try `match` and `play`.
struct Practice {
  std::string options;
  bool is_alone = false;
};

// What each limit is on, and the limit, as plain text.
using Rows = std::vector<std::pair<std::string, std::string>>;
Rows limit_rows(const Rubric& rubric);

std::string deadline_words(const Deadline& deadline);

// A handout's page for students, in Markdown. Of hidden tests it tells only their limits, and what they are
// worth together. `withheld_checks` are those of the game's that students do not get.
std::string instructions(const Rubric& rubric, const std::vector<std::string>& starters,
                         const std::set<std::string>& withheld_checks, const Practice& practice);

}  // namespace arena
