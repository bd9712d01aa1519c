#include "grading/marking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/replay/reproduction.hpp"
#include "players/runtimes/runtime.hpp"
#include "referee/story.hpp"

namespace arena {
namespace {

constexpr std::int64_t warm_up_games = 100;

// A test's games share a process, as a pairing's do, so a failure may come of what earlier games left.
// Gives what playing it again shows, and makes its case one that a replay can reproduce, or else removes it.
std::string try_again(TestRun::Subject& subject, Failure& failure, const RubricTest& test) {
  if (!failure.is_bots_error || !failure.replay) return {};
  Launcher launcher(subject.sandbox);
  const auto play = [&](std::int64_t earlier_games) {
    Case again = *failure.replay;
    again.earlier_games = earlier_games;
    BotSeat seat(launcher, program_for(subject.game, again, subject.program, subject.rebuild, launcher),
                 subject.limits);
    if (test.overrun == Overrun::throws) seat.stop_at(test.budget);
    return reproduce(subject.game, again, seat, [&](std::int64_t number) {
      if (number == 1) seat.restart();
    });
  };
  const Reproduction alone = play(0);
  if (alone.shows(*failure.replay)) return {};
  if (failure.is_timeout) {
    failure.replay.reset();
    return "Played by itself, this game was in time.\n";
  }
  const auto same_answers = [&](const Reproduction& other) {
    return std::ranges::equal(alone.record.turns, other.record.turns, {}, &Turn::answer, &Turn::answer);
  };
  if ((subject.habits & protocol::unrepeatable_habits) != 0 || !same_answers(play(0)) ||
      !same_answers(play(0))) {
    failure.replay.reset();
    return "Played again, this game went right. Chance that does not come from the arena cannot be "
           "replayed.\n";
  }
  failure.replay->earlier_games = std::max(failure.replay->earlier_games, warm_up_games);
  // Global variables spoil the same game each time, as chance would not.
  const Reproduction later = play(failure.replay->earlier_games);
  if (!later.shows(*failure.replay) || play(failure.replay->earlier_games).number != later.number) {
    failure.replay.reset();
    return "Played by itself, this game goes right: it went wrong only among this test's other games.\n";
  }
  return "Played by itself, this game goes right, but not after other games.\n"
         "Look for global or static variables that keep what an earlier game left in them.\n";
}

// Fewer than three steps up show no growth.
std::string growth_of_time(const TestRun::Subject& subject) {
  if (subject.slow_calls.size() < 3) return {};
  if (!subject.game.has_few_positions(subject.slow_setup)) {
    return fmt::format("Its slowest move that was in time took {}. It can ask time_left() when to stop.\n",
                       text::rough_duration(subject.slow_calls.back().first));
  }
  std::string growth = "It is too slow, and its time grows like this:\n";
  for (const auto& [time, call] : subject.slow_calls)
    growth += fmt::format("  {:>7}  {}\n", text::rough_duration(time), text::printable(call));
  return growth + "If it works the same thing out again and again, let it keep its answers in a table.\n";
}

// `arena check` runs only the visible tests, and a handout has none with the staff's bots.
std::string how_to_check(const RubricTest& test, const Typed& typed) {
  if (test.visibility != Visibility::visible || (typed.has_handout && !test.staff_opponent.empty()))
    return {};
  std::string command =
      "arena check " + text::shell_word(typed.bot.starts_with('-') ? "./" + typed.bot : typed.bot);
  for (const std::string& word : typed.check_options) command += ' ' + text::shell_word(word);
  return "To run this test again:\n  " + command + " --test " + text::shell_word(test.name) + '\n';
}

// What is worth knowing besides the marks.
std::string advice_for(const Bot& bot, std::uint32_t habits = 0, const std::string& missed_file = "") {
  std::string advice;
  for (const std::string& habit : describe_habits(habits, missed_file))
    advice += "About your bot: " + habit + '\n';
  const std::string warnings =
      bot.program.source_map ? bot.program.source_map->own_warnings(bot.warnings) : "";
  if (warnings.empty()) return advice;
  return advice + "The compiler warned:\n" + text::indented(text::printable_lines(warnings), "  | ");
}

std::string local_name(const Sources& sources) {
  const auto is_source = [](const SourceFile& file) { return is_source_name(file.name); };
  const bool lone = std::ranges::count_if(sources.files, is_source) == 1 && sources.units.size() == 1;
  return lone && !sources.has_data() && is_source_name(sources.units[0]) ? sources.units[0] : ".";
}

}  // namespace

TestResult failed_test(const RubricTest& test, const std::string& summary, const std::string& detail) {
  TestResult result{test.name, 0, test.points, false, test.visibility};
  result.is_manual = result.awaits_points = test.is_manual();
  if (!test.is_manual()) std::tie(result.summary, result.detail) = std::tie(summary, detail);
  return result;
}

TestResult test_result(const RubricTest& test, std::int64_t passed, std::int64_t total,
                       const std::string& summary) {
  // Full points for no failure at all; otherwise none, or the share rounded down, which is never full.
  const Points score = passed == total ? test.points : test.proportional ? test.points * passed / total : 0;
  return {test.name, score, test.points, passed == total, test.visibility, summary, "", passed, total};
}

bool reweigh(const Rubric& rubric, Grade& grade) {
  grade.max_score = rubric.total();
  grade.rubric_hash = rubric.sha256;
  if (!grade.earned()) return true;
  std::vector<TestResult> played = std::exchange(grade.tests, {});
  std::erase_if(played, [](const TestResult& result) {
    return result.is_manual || result.is_void() || result.cases < result.cases_passed ||
           result.cases_passed < 0;
  });
  if (played.size() != rubric.cases.uses_hidden_seed.size()) return false;
  auto next = played.begin();
  for (const RubricTest& test : rubric.tests) {
    grade.tests.push_back(test.is_manual()
                              ? failed_test(test, "")
                              : test_result(test, next->cases_passed, next->cases, next->summary));
    if (test.is_manual()) continue;
    grade.tests.back().detail = next->detail;
    grade.tests.back().coverage = next->coverage;
    grade.tests.back().doubt = next++->doubt;
  }
  return true;
}

TestResult run_test(const RubricTest& test, TestRun::Subject& subject, const Typed& typed) {
  Finding finding;
  subject.slow_calls.clear();
  if (std::exchange(subject.limits, test.limits).json() != test.limits.json()) subject.remembered.clear();
  {
    TestRun run(subject, test.budget, !test.proportional && test.leaderboard.empty(), test.overrun);
    try {
      finding = run.judge(test.check);
    } catch (const OverBudget&) {
      return failed_test(
          test,
          fmt::format("The bot was too slow: it had used this test's budget of {} by {}.\n{}",
                      text::format_duration(test.budget), run.place(), growth_of_time(subject)),
          how_to_check(test, typed));
    }
  }
  TestResult result = test_result(test, finding.passed, finding.total, finding.summary + '\n');
  result.doubt = finding.doubt;
  if (!finding.coverage.empty()) result.coverage = finding.coverage + '\n';
  result.awaits_points = finding.is_void;
  if (!test.leaderboard.empty()) {
    const double passed =
        finding.total == 0 ? 1 : static_cast<double>(finding.passed) / static_cast<double>(finding.total);
    result.leaderboard = {test.leaderboard, finding.figure.value_or(Figure{100 * passed})};
  }
  if (!finding.failure) return result;
  Failure& failure = *finding.failure;
  if (test.visibility == Visibility::visible) subject.habits_told |= failure.habits;
  if (subject.on_failed_game && failure.replay && failure.record)
    subject.on_failed_game(failure.replay->setup, *failure.record);
  result.shows_a_fault = failure.is_fault;
  result.detail = failure.explanation + try_again(subject, failure, test);
  // A bot that hangs comes nowhere near the limit before it passes it.
  const auto& calls = subject.slow_calls;
  if (failure.is_timeout && !calls.empty() && calls.back().first > subject.limits.longest_move() / 8)
    result.detail += growth_of_time(subject);
  if (!failure.replay) {
    if (const std::string command = how_to_check(test, typed); !command.empty())
      result.detail += '\n' + command;
    return result;
  }
  const bool may_differ = (subject.habits & protocol::unrepeatable_habits) != 0;
  result.detail += fmt::format("\nTo play it again{}:\n  {}\n",
                               may_differ ? ", though the bot's own chance may differ" : "",
                               replay_command(typed.bot, *failure.replay));
  return result;
}

std::optional<std::string> why_unplayable(const Rubric& rubric, BotFactory& factory, Bot& bot,
                                          const Typed& typed) {
  if (bot.game.empty() && !bot.fault) {
    Launcher launcher(factory.sandbox);
    factory.identify(bot, launcher, rubric.loading_limits());
  }
  bot.fault = fault_in_game(bot, rubric.game->name());
  if (!bot.fault) return std::nullopt;
  // Any game will do to show it.
  const Case any{rubric.game->id(), rubric.game->read_rules({}, rubric.seed)->setup(0), 0, 0, rubric.limits};
  return describe_fault("Your bot", *bot.fault) + "\nTo see it again:\n  " + replay_command(typed.bot, any) +
         '\n';
}

TestRun::Subject subject_of(const Rubric& rubric, BotFactory& factory, Bot& bot, int jobs) {
  return {*rubric.game, rubric.limits, factory.sandbox, bot.program, jobs, rebuild_of(factory, bot)};
}

CallTimes mark(const Rubric& rubric, BotFactory& factory, Bot& bot, const Typed& typed, Grade& grade,
               int jobs, const MarkingEvents& events) {
  const auto add = [&](TestResult result) {
    grade.tests.push_back(std::move(result));
    if (events.on_result) events.on_result(grade.tests.back());
  };
  grade.max_score = rubric.total();
  grade.submission_hash = bot.hash;
  grade.rubric_hash = rubric.sha256;
  const std::optional<std::string> explanation = why_unplayable(rubric, factory, bot, typed);
  grade.build_notes = bot.build_notes;
  for (const std::string& note : bot.build_notes) add_note(grade.notes, note);
  if (bot.fault) {
    grade.reason = text::trim(describe_fault("The bot", *bot.fault));
    if (bot.fault->kind == FaultKind::build_error) grade.status = Status::build_error;
    for (const RubricTest& test : rubric.tests) add(failed_test(test, "", explanation.value()));
    grade.advice = advice_for(bot);
    return {};
  }
  TestRun::Subject subject = subject_of(rubric, factory, bot, jobs);
  subject.on_call = events.on_call;
  subject.on_failed_game = events.on_failed_game;
  subject.warnings = bot.warnings;
  subject.missed_file = bot.missed_file;
  if (!bot.missed_file.empty()) subject.habits |= protocol::opens_files;
  std::atomic<bool> has_slept = false;
  subject.on_game = [&](TestRun&, const Setup&, const GameRecord& record, std::uint64_t) {
    if (!record.faults[0] || !record.faults[0]->was_asleep || !events.on_sleep || has_slept.exchange(true))
      return;
    subject.jobs = std::max(jobs, 2);  // its waits may as well overlap
    events.on_sleep();
  };
  for (const RubricTest& test : rubric.tests) {
    // Nothing of a hidden test's may show in what is said of a visible one.
    const std::uint32_t habits = subject.habits;
    add(test.check ? run_test(test, subject, typed) : failed_test(test, ""));
    if (test.visibility != Visibility::visible) subject.habits = habits;
  }
  grade.advice = advice_for(bot, subject.habits & ~subject.habits_told, subject.missed_file);
  return subject.times;
}

Typed as_handed_in(const Rubric& rubric, const Sources& sources, const std::string& layout) {
  const std::string name = local_name(sources);
  return {name == rubric.entry ? name : name_at_home(layout, name), {"--rubric", "rubric.yaml"}, true};
}

std::vector<std::string> keep_own_tests(Rubric& rubric) {
  std::vector<std::string> notes;
  if (std::erase_if(rubric.tests,
                    [](const RubricTest& test) { return test.visibility != Visibility::visible; }) > 0) {
    notes.emplace_back("The rubric's hidden tests were not run.");
  }
  if (drop_class_tests(rubric)) notes.emplace_back("Points for your rank in the class are left out.");
  if (drop_manual_tests(rubric)) notes.emplace_back("Points that a person gives are left out.");
  return notes;
}

bool drop_class_tests(Rubric& rubric) {
  return std::erase_if(rubric.tests, [](const RubricTest& test) { return test.ranking.has_value(); }) > 0;
}

bool drop_manual_tests(Rubric& rubric) {
  return std::erase_if(rubric.tests, std::mem_fn(&RubricTest::is_manual)) > 0;
}

}  // namespace arena
