#pragma once

#include "grading/rubric.hpp"
#include "players/bot.hpp"

namespace arena {

// Full points for no failure at all; otherwise none, or the share rounded down, which is never full.
Points credit_for(const RubricTest& test, std::int64_t passed, std::int64_t total);

// A result of no points.
TestResult failed_test(const RubricTest& test, const std::string& output);

// What the student types, for the commands in their feedback.
struct Typed {
  std::string bot;
  std::vector<std::string> check_options{};  // that give `arena check` the same tests
};

TestResult run_test(const RubricTest& test, TestRun::Subject& subject, const Typed& typed);

// Loads a prepared bot and puts it through every test but class_rank, whose results are left at no points.
// `grade` is filled in as the tests end.
void mark(const Rubric& rubric, BotFactory& factory, Bot& bot, const Typed& typed, Grade& grade,
          int jobs = 1);

// For a student in the folder that they handed in, with a copy of the rubric beside their sources.
Typed as_handed_in(const Sources& sources, const Rubric& rubric);

// For grading one bot, which has no class. Gives whether there were any.
bool drop_class_tests(Rubric& rubric);

}  // namespace arena
