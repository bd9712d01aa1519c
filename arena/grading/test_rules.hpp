#pragma once

#include "grading/rubric.hpp"

namespace arena {

// A test as its rubric writes it.
struct WrittenTest {
  const RubricTest& test;
  config::Value keys;
  config::Value rules;  // its own, or else the rubric's
  std::string check;

  bool is_visible() const { return test.visibility == Visibility::visible; }
};

std::vector<WrittenTest> written_tests(const Rubric& rubric);

// Those of the test's rules on which its cases depend.
Json rules_in_use(const Game& game, const WrittenTest& written);

}  // namespace arena
