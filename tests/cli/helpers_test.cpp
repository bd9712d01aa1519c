#include <doctest/doctest.h>

#include "support/program.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(Desk, "a helper that is not installed fails its test" * doctest::should_fail()) {
  shell("no-such-helper | cat; true");
}

TEST_CASE_FIXTURE(Desk,
                  "a helper that succeeds where it should not fails its test" * doctest::should_fail()) {
  shell("true", 2);
}

}  // namespace arena::test
