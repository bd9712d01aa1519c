#pragma once

#include <map>

#include "grading/rubric.hpp"

namespace arena {

// What students get. It is made anew from the visible tests, so not even a comment of the staff's is in it.
struct Handout {
  std::map<std::string, std::string> files;  // by name in the folder
  std::vector<std::string> starters;         // among them
  std::vector<std::string> warnings;
};

Handout make_handout(const Rubric& rubric);

}  // namespace arena
