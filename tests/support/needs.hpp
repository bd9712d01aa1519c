// Tests that not every machine can run. Each one left out prints a line, which ./dev test shows at the end.
#pragma once

#include <string>
#include <vector>

namespace arena::test {

void report_skipped(const std::string& test, const std::string& cause);

// A decorator: TEST_CASE("name" * needs_program("gdb")).
struct Need {
  std::string unmet;  // the cause, or empty

  void fill(auto& test) const {
    if (unmet.empty()) return;
    test.m_skip = true;
    const std::string suite = test.m_test_suite;
    report_skipped(suite.empty() ? test.m_name : "the suite " + suite, unmet);
  }
};

inline Need needs(bool met, const std::string& otherwise) { return {met ? "" : otherwise}; }

// A program on a Desk's PATH. Under CI=true none counts as missing, so that its tests fail.
Need needs_program(const std::string& name);

// One that the Python of the arena can import.
Need needs_package(const std::string& name);

// For a test that tries several commands: those whose program is here.
std::vector<std::string> those_installed(std::vector<std::string> commands);

}  // namespace arena::test
