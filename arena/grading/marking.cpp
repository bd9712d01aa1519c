#include "grading/marking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/replay/reproduction.hpp"
#include "referee/story.hpp"

namespace arena {
namespace {

constexpr std::int64_t warm_up_games = 100;

// A test's games share a process, as a pairing's do, so a failure may come of what earlier games left.
std::string note_on_state(TestRun::Subject& subject, Failure& failure, Duration budget) {
  if (!failure.is_bots_error) return {};
  Case alone = *failure.replay;
  alone.earlier_games = 0;
  Launcher launcher(subject.sandbox);
  BotSeat seat(launcher, subject.program, subject.limits);
  seat.stop_at(budget);
  if (reproduce(subject.game, alone, seat, {}).went_wrong) return {};
  failure.replay->earlier_games = std::max(failure.replay->earlier_games, warm_up_games);
  return "Played by itself, this game goes right. Look for global or static variables that keep what an\n"
         "earlier game left in them, and for chance that does not come from arena::rng() or rand().\n";
}

TestResult run_test(const RubricTest& test, TestRun::Subject& subject, const std::string& bot_name) {
  TestRun run(subject, test.budget, !test.proportional);
  Finding finding;
  try {
    finding = test.check(run);
  } catch (const OverBudget&) {
    return failed_test(
        test, fmt::format("The bot was too slow: it had used this test's budget of {} by {}.\n"
                          "To see how it does: arena check {}{}\n",
                          text::format_duration(test.budget), run.place(), text::shell_word(bot_name),
                          subject.game.hash().empty() ? "" : " --game " + subject.game.name()));
  }
  TestResult result = failed_test(test, finding.summary + '\n');
  result.score = credit_for(test, finding.passed, finding.total);
  result.passed = finding.passed == finding.total;
  if (finding.failure) {
    result.output += '\n' + finding.failure->explanation;
    result.output += note_on_state(subject, *finding.failure, test.budget);
    result.output += "\nTo play it again:\n  " + replay_command(bot_name, *finding.failure->replay) + '\n';
  }
  return result;
}

// Any game will do to show a bot that does not build or load.
std::string explain_unplayable(const Rubric& rubric, const Fault& fault, const std::string& bot_name) {
  const Case any{rubric.game->id(), rubric.game->read_rules({}, rubric.seed)->setup(0), 0, 0, rubric.limits};
  return describe_fault("Your bot", fault) + "\nTo see it again:\n  " + replay_command(bot_name, any) + '\n';
}

}  // namespace

Points credit_for(const RubricTest& test, std::int64_t passed, std::int64_t total) {
  if (passed == total) return test.points;
  return test.proportional ? test.points * passed / total : 0;
}

TestResult failed_test(const RubricTest& test, const std::string& output) {
  return {test.name, 0, test.points, false, test.visibility, output};
}

void mark(const Rubric& rubric, BotFactory& factory, Bot& bot, const std::string& bot_name, Grade& grade,
          int jobs) {
  grade.max_score = rubric.total();
  grade.submission_hash = bot.hash;
  grade.rubric_hash = rubric.sha256;
  if (bot.game.empty() && !bot.fault) {
    Launcher launcher(factory.sandbox);
    factory.identify(bot, launcher, rubric.limits);
  }
  bot.fault = fault_in_game(bot, rubric.game->name());
  if (bot.fault) {
    const std::string explanation = explain_unplayable(rubric, *bot.fault, bot_name);
    if (bot.fault->kind == FaultKind::build_error) grade.status = Status::build_error;
    grade.reason = text::trim(describe_fault("The bot", *bot.fault));
    for (const RubricTest& test : rubric.tests) grade.tests.push_back(failed_test(test, explanation));
    return;
  }
  TestRun::Subject subject{*rubric.game, rubric.limits, factory.sandbox, bot.program, jobs};
  for (const RubricTest& test : rubric.tests) {
    grade.tests.push_back(test.ranking ? failed_test(test, "") : run_test(test, subject, bot_name));
  }
}

std::string local_name(const Sources& sources) {
  if (is_python_name(sources.units.at(0))) return sources.files.size() == 1 ? sources.units[0] : ".";
  const auto is_source = [](const SourceFile& file) { return is_source_name(file.name); };
  const bool lone = std::ranges::count_if(sources.files, is_source) == 1 && sources.units.size() == 1;
  return lone && is_source_name(sources.units[0]) ? sources.units[0] : ".";
}

bool drop_class_tests(Rubric& rubric) {
  return std::erase_if(rubric.tests, [](const RubricTest& test) { return test.ranking.has_value(); }) > 0;
}

}  // namespace arena
