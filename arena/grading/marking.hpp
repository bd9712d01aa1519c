#pragma once

#include "grading/rubric.hpp"
#include "players/bot.hpp"

namespace arena {

// Full points for no failure at all; otherwise none, or the share rounded down, which is never full.
Points credit_for(const RubricTest& test, std::int64_t passed, std::int64_t total);

// A result of no points.
TestResult failed_test(const RubricTest& test, const std::string& output);

// Loads a prepared bot and puts it through every test but class_rank, whose results are left at no points.
// `grade` is filled in as the tests end. `bot_name` is what the commands in the feedback call the bot.
void mark(const Rubric& rubric, BotFactory& factory, Bot& bot, const std::string& bot_name, Grade& grade,
          int jobs = 1);

// What a student would type for their sources, from the folder that they handed in.
std::string local_name(const Sources& sources);

// For grading one bot, which has no class. Gives whether there were any.
bool drop_class_tests(Rubric& rubric);

}  // namespace arena
