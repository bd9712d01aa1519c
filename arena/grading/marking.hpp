#pragma once

#include "grading/rubric.hpp"
#include "players/bot.hpp"

namespace arena {

TestResult test_result(const RubricTest& test, std::int64_t passed, std::int64_t total,
                       const std::string& summary);

// Gives a stored row the names, points and visibility of a rubric that has the same fingerprint. False if the
// row is damaged, or has a test that must be played again.
bool reweigh(const Rubric& rubric, Grade& grade);

// A result of no points.
TestResult failed_test(const RubricTest& test, const std::string& summary, const std::string& detail = "");

// What the student types, for the commands in their feedback.
struct Typed {
  std::string bot;
  std::vector<std::string> check_options{};  // that give `arena check` the same tests
  bool has_handout = false;                  // rather than the rubric itself
};

// Loads a prepared bot, unless that is done. Gives the feedback for one that can play no test, and has its
// fault.
std::optional<std::string> why_unplayable(const Rubric& rubric, BotFactory& factory, Bot& bot,
                                          const Typed& typed);

// For one that can.
TestRun::Subject subject_of(const Rubric& rubric, BotFactory& factory, Bot& bot, int jobs);
TestResult run_test(const RubricTest& test, TestRun::Subject& subject, const Typed& typed);

struct MarkingEvents {
  std::function<void()> on_sleep{};  // once, if the bot sleeps through a time limit
  std::function<void(const std::string& place, Duration took)> on_call{};  // on any thread
  std::function<void(const TestResult&)> on_result{};
  std::function<void(const Setup&, const GameRecord&)> on_failed_game{};  // which the next result tells of
};

// Loads a prepared bot and puts it through every test. Those of class_rank and manual are left at no points.
// `grade` is filled in as the tests end. It gives the times of the bot's calls, which are no part of its row.
CallTimes mark(const Rubric& rubric, BotFactory& factory, Bot& bot, const Typed& typed, Grade& grade,
               int jobs = 1, const MarkingEvents& events = {});

// For a student in the folder that they handed in, with the handout beside their sources.
Typed as_handed_in(const Rubric& rubric, const Sources& sources, const std::string& layout);

// For a student's own run, which has neither the hidden tests nor a class. Gives notes on what it left out.
std::vector<std::string> keep_own_tests(Rubric& rubric);

// For grading one bot, which has no class and no marker. Each gives whether there were any.
bool drop_class_tests(Rubric& rubric);
bool drop_manual_tests(Rubric& rubric);

}  // namespace arena
