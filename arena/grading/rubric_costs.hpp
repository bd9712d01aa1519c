// What a rubric's tests take in games and time, estimated from a few games against their opponents.
#pragma once

#include "grading/rubric.hpp"

namespace arena {

struct TestCost {
  std::string name;
  std::optional<std::int64_t> games;  // of one student, if the test plays whole games against bots
  Duration at_most{};                 // for a student who uses all their time, and is a close call
  Duration promised{};                // the least that the rubric's own clocks and budget let a student take
  Duration promised_if_close{};       // the same for one who is a close call
  std::optional<std::int64_t> different_games;  // if a bot without chance would meet only so many
  std::string opponents_fault;                  // the first, in words
};

// One for each test that is not manual. The rubric's opponents must be prepared.
std::vector<TestCost> estimate_costs(const Rubric& rubric, const Sandbox& sandbox, std::int64_t students);

// Why the tests that Gradescope runs cannot fit this time-out of an assignment, or empty.
std::string why_too_long(const Rubric& rubric, const std::vector<TestCost>& costs, Duration time_out);

// The same for a student whose mark is a close call, and so takes more games.
std::string why_too_long_if_close(const std::vector<TestCost>& costs, Duration time_out);

// How much of such a time-out is left for the tests.
inline Duration time_for_tests(Duration time_out) { return time_out / 5 * 4; }

}  // namespace arena
