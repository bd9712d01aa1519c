#include "grading/rubric_review.hpp"

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "grading/marking.hpp"
#include "platforms/starter.hpp"
#include "players/runtimes/gather.hpp"

namespace arena {
namespace {

constexpr std::int64_t too_many_games_to_memorise = 20;

class Reviewer {
 public:
  Reviewer(const Rubric& rubric, BotFactory& factory, const ReviewRequest& request, Reporter& reporter)
      : rubric_(rubric), factory_(factory), request_(request), reporter_(reporter) {}

  RubricReview review() {
    review_.costs = estimate_costs(rubric_, factory_.sandbox, request_.students);
    for (const TestCost& cost : review_.costs) {
      if (!cost.opponents_fault.empty()) note_faulty_opponent(cost.name, cost.opponents_fault);
      if (cost.different_games.value_or(INT64_MAX) < too_many_games_to_memorise) note_few_games(cost);
    }
    for (const Runtime* language : rubric_.languages) try_starter(*language);
    for (const auto& solution : request_.solutions) try_solution(*solution);
    if (request_.time_out) check_time(*request_.time_out);
    return std::move(review_);
  }

 private:
  void note_faulty_opponent(const std::string& test, const std::string& fault) {
    if (spoilt_tests_.insert(test).second)
      review_.mistakes.push_back({"opponent", test, "No student gets a mark while " + fault});
  }

  void note_few_games(const TestCost& cost) {
    review_.mistakes.push_back(
        {"few_games", cost.name,
         fmt::format("A bot without chance meets only {}, which a student could memorise. {}",
                     text::counted(cost.different_games.value_or(0), "different game"),
                     rubric_.game->is_of_turns() ? R"(Set "random_moves", or raise it.)"
                                                 : "Give it more openings, or any opponents more chance.")});
  }

  Typed typed(const std::string& bot) const { return {bot, {"--rubric", rubric_.files[0].string()}}; }

  // Nothing for a test that one student cannot play alone, or that an opponent spoils.
  std::optional<TestResult> play(const RubricTest& test, TestRun::Subject& subject, const std::string& name) {
    if (!test.check || spoilt_tests_.contains(test.name)) return std::nullopt;
    TestResult result = run_test(test, subject, typed(name));
    if (!result.is_void()) return result;
    if (test.field) {
      note_faulty_opponent(test.name, result.doubt);
    } else if (spoilt_tests_.insert(test.name).second) {
      review_.mistakes.push_back(
          {"few_games", test.name, "No student gets a mark, as " + result.doubt + '.'});
    }
    return std::nullopt;
  }

  // A starter should be legal, and may well pass a game's own checks of good manners.
  void try_starter(const Runtime& language) {
    const std::optional<std::string> source = find_starter(*rubric_.game, language);
    if (!source) return;
    const std::string name = "starter" + language.extension();
    reporter_.note(fmt::format("Trying the starter in {}.", language.name));
    Bot bot = factory_.prepare(choose_sources({{name, *source}}));
    if (const auto why = why_unplayable(rubric_, factory_, bot, typed(name))) {
      review_.mistakes.push_back({"starter", "", "The starter cannot play.\n" + *why});
      return;
    }
    TestRun::Subject subject = subject_of(rubric_, factory_, bot, request_.jobs);
    bool passes_all = spoilt_tests_.empty() && !rubric_.has_ranking();
    for (const RubricTest& test : rubric_.tests) {
      if (!passes_all && !test.score_rule) continue;
      const std::optional<TestResult> result = play(test, subject, name);
      passes_all = passes_all && (test.is_manual() || (result && result->passed));
      if (test.score_rule && result && result->passed) {
        review_.mistakes.push_back(
            {"starter", test.name,
             fmt::format("The starter in {} passes it. {}", language.name, result->summary)});
      }
    }
    if (passes_all && std::ranges::any_of(rubric_.tests, std::not_fn(&RubricTest::is_manual)))
      review_.mistakes.push_back(
          {"starter", "", fmt::format("The starter in {} passes every test.", language.name)});
  }

  void try_solution(BotEntry& solution) {
    reporter_.note(fmt::format("Trying {}.", solution.source));
    if (const auto why = why_unplayable(rubric_, factory_, solution.bot, typed(solution.source))) {
      review_.mistakes.push_back(
          {"solution", "", fmt::format("The solution {} cannot play.\n{}", solution.source, *why)});
      return;
    }
    TestRun::Subject subject = subject_of(rubric_, factory_, solution.bot, request_.jobs);
    for (const RubricTest& test : rubric_.tests) {
      const auto began = std::chrono::steady_clock::now();
      const std::optional<TestResult> result = play(test, subject, solution.source);
      if (!result) continue;
      Duration& longest = review_.solutions_time[test.name];
      longest = std::max(longest, std::chrono::steady_clock::now() - began);
      if (result->passed) continue;
      review_.mistakes.push_back(
          {"solution", test.name,
           fmt::format("The solution {} fails it. {}", solution.source, result->output())});
    }
  }

  void check_time(Duration time_out) {
    std::vector<TestCost> costs = review_.costs;
    for (TestCost& cost : costs) {
      if (const auto took = review_.solutions_time.find(cost.name); took != review_.solutions_time.end())
        cost.promised = std::max(cost.promised, took->second);
    }
    const std::string why = check_time_out(rubric_, costs, time_out, reporter_);
    if (why.empty()) return;
    review_.mistakes.push_back({"time", "",
                                "It cannot fit Gradescope's time: " + why +
                                    ". If you do not use Gradescope, add --time-limit none."});
  }

  const Rubric& rubric_;
  BotFactory& factory_;
  const ReviewRequest& request_;
  Reporter& reporter_;
  RubricReview review_;
  std::set<std::string> spoilt_tests_;
};

}  // namespace

std::string check_time_out(const Rubric& rubric, const std::vector<TestCost>& costs, Duration time_out,
                           Reporter& reporter) {
  std::string why = why_too_long(rubric, costs, time_out);
  const std::string risk = why_too_long_if_close(costs, time_out);
  if (why.empty() && !risk.empty()) reporter.warn(risk);
  return why;
}

RubricReview review_rubric(Rubric& rubric, BotFactory& factory, const ReviewRequest& request,
                           Reporter& reporter) {
  try {
    prepare_opponents(rubric, factory, request.jobs, reporter);
  } catch (const InputError& unplayable) {
    return {.mistakes = {{"opponent", "", unplayable.what()}}};
  }
  return Reviewer(rubric, factory, request, reporter).review();
}

}  // namespace arena
