// Wording is checked whole, against files that `./dev golden` writes. Facts get assertions of their own.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/program.hpp"

namespace arena::test {

// Gathers what a user sees. When it goes out of scope, that must equal golden/SUBJECT/NAME.txt beside the
// test's source, SUBJECT_test.cpp. Folders, tokens, bots' times and the warnings about this machine are
// masked.
class Golden {
 public:
  explicit Golden(const std::string& name);
  Golden(const Golden&) = delete;
  Golden& operator=(const Golden&) = delete;
  ~Golden();

  // For whatever else varies, such as a time, in each line. A line that is masked away whole is left out.
  void mask(std::string pattern, std::string replacement);

  // The heading tells a reader of the file what led to the text. Both give back what they were given.
  std::string add(std::string_view heading, std::string text);
  Outcome add(Outcome outcome);

 private:
  std::string masked() const;
  void compare() const;

  fs::path file_;
  std::vector<std::pair<std::string, std::string>> masks_;
  std::string text_;
};

}  // namespace arena::test

// Adds a text under the expression that gave it.
#define GOLDEN(golden, ...) (golden).add(#__VA_ARGS__, __VA_ARGS__)
