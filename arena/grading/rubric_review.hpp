// Looks for an instructor's mistakes in a rubric, before students meet them.
#pragma once

#include "grading/rubric_costs.hpp"

namespace arena {

struct ReviewRequest {
  std::vector<std::shared_ptr<BotEntry>> solutions;  // prepared
  std::optional<Duration> time_out;                  // on Gradescope, if the course uses it
  std::int64_t students = 0;
  int jobs = 1;
};

struct RubricReview {
  struct Mistake {
    std::string kind;  // opponent, solution, starter, few_games or time
    std::string test;  // empty if it is the whole rubric's
    std::string words;
  };
  std::vector<Mistake> mistakes;
  std::vector<TestCost> costs;
  std::map<std::string, Duration> solutions_time;  // by test: the longest, by the wall
};

// Why the tests cannot fit this time-out on Gradescope, or empty. If only a close call cannot, it warns.
std::string check_time_out(const Rubric& rubric, const std::vector<TestCost>& costs, Duration time_out,
                           Reporter& reporter);

RubricReview review_rubric(Rubric& rubric, BotFactory& factory, const ReviewRequest& request,
                           Reporter& reporter);

}  // namespace arena
