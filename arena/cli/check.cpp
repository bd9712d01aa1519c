#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/check_report.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "grading/grade_json.hpp"
#include "grading/grade_sheets.hpp"
#include "grading/marking.hpp"
#include "tournament/entrant_list.hpp"

namespace arena::cli {
namespace {

// By its name, or by a part of that which no other has.
void keep_named_test(Rubric& rubric, const config::Value& option) {
  const std::string wanted = text::lower(text::trim(option.text()));
  std::vector<std::string> names;
  std::vector<std::string> fitting;
  std::ranges::transform(rubric.tests, std::back_inserter(names), &RubricTest::name);
  std::ranges::copy_if(names, std::back_inserter(fitting),
                       [&](const std::string& name) { return text::lower(name) == wanted; });
  if (fitting.empty()) {
    std::ranges::copy_if(names, std::back_inserter(fitting), [&](const std::string& name) {
      return text::lower(name).find(wanted) != std::string::npos;
    });
  }
  if (fitting.size() != 1) {
    throw InputError(fmt::format("--test: {} fits {} that you can run. Choose from:\n  {}",
                                 text::in_quotes(option.text()),
                                 fitting.empty() ? "no test" : "several tests",
                                 text::joined(fitting.empty() ? names : fitting, "\n  ")));
  }
  std::erase_if(rubric.tests, [&](const RubricTest& test) { return test.name != fitting[0]; });
}

// The usual rubrics all do.
bool will_need_checked_build(const std::optional<Rubric>& rubric) {
  return !rubric || std::ranges::any_of(rubric->tests, [](const RubricTest& test) {
    return test.needs_checked_build && test.visibility == Visibility::visible;
  });
}

// Nothing if the bot must first tell its game. That is then a bundled one, whose rubric needs no other limits
// for loading.
std::optional<Rubric> read_known_rubric(const Arguments& arguments, const Game* game) {
  const auto file = arguments.value("--rubric");
  if (!file) return game != nullptr ? std::optional(read_usual_rubric(*game)) : std::nullopt;
  Rubric rubric = read_rubric(file->path());
  if (game == nullptr || game->id() == rubric.game->id()) return rubric;
  // Such as the ready library of the game whose source the rubric names.
  if (game->name() == rubric.game->name()) return read_rubric(file->path(), game);
  throw InputError(
      fmt::format("--game is {}, but {} is a rubric for {}", game->id(), file->text(), rubric.game->id()));
}

int check_bot(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const int jobs = read_jobs(arguments);
  const Game* game = read_game_option(arguments);
  std::optional<Rubric> rubric = read_known_rubric(arguments, game);
  if (rubric) game = rubric->game;
  const Protections protections = read_protections(arguments);
  console::reporter().warn_of_each(protections.warnings());
  BotFactory factory(protections, rubric ? rubric->files : std::vector<fs::path>(), Exposure::allowed);
  factory.builds_checked_too = jobs > 1 && will_need_checked_build(rubric);
  const Packages packages = read_packages_option(arguments);
  Limits loading = rubric ? rubric->loading_limits() : Limits();
  loading.packages.insert(packages.begin(), packages.end());
  const NamedBots bots = prepare_named_bots({arguments.text("BOT")}, game, factory, loading);
  factory.builds_checked_too = false;
  if (bots.game == nullptr) {
    if (!bots.entries[0] || !bots.entries[0]->bot.fault) throw InputError(explain_unknown_game(bots));
    // It fails the first test of any rubric, so it has no need of one.
    console::note(explain_unknown_game(bots));
    return 1;
  }
  if (!rubric) rubric = read_usual_rubric(*bots.game);
  console::reporter().warn_of_each(rubric->warnings);
  for (RubricTest& test : rubric->tests) test.limits.packages.insert(packages.begin(), packages.end());

  Entrant entrant{.entry = bots.entries[0]};
  std::unordered_set<std::string> names;
  name_after_files({&entrant}, names);
  BotEntry& entry = *entrant.entry;
  Grade grade{.id = entrant.name, .name = entrant.name, .late = false, .notes = keep_own_tests(*rubric)};
  if (const auto test = arguments.value("--test")) keep_named_test(*rubric, *test);
  if (const Runtime* language = entry.bot.program.runtime; entry.bot.from_source) {
    if (!rubric->accepts(*language) && !entry.is_bundled()) {
      throw InputError(fmt::format("{} is in {}, but {}; its key `languages` says which", entry.source,
                                   language->name, rubric->accepted_languages()));
    }
    grade.compiler = factory.builder(*language).version(rubric->loading_limits().packages);
  }
  if (format != Format::table && !entry.bot.warnings.empty()) console::note(entry.bot.warnings);
  prepare_opponents(*rubric, factory, 1, console::reporter());
  Typed typed{entry.source};
  for (const char* flag : {"--game", "--rubric", "--packages"}) {
    if (arguments.has(flag))
      typed.check_options.insert(typed.check_options.end(), {flag, arguments.text(flag)});
  }
  CheckReport report(*rubric, grade, format == Format::table);
  CallTimes times;
  try {
    times = mark(*rubric, factory, entry.bot, typed, grade, jobs, report.events());
  } catch (const Interrupted&) {
    report.finish();
    throw;
  }
  if (format == Format::table && times.calls > 0) {
    console::note(fmt::format("\nTime used by the bot: {} in all, and {} for its slowest move.",
                              text::rough_duration(times.total), text::rough_duration(times.slowest)));
  }
  for (const TestResult& test : grade.tests) {
    if (!test.is_void()) continue;
    console::warn(text::printable_lines(test.name + ": " + test.doubt));
    grade.unadjusted = {Status::graded, "", grade.late};
    grade.status = Status::needs_review;
    grade.reason = no_mark_reason(test);
  }

  report.finish();
  if (format == Format::json) console::print(grades_json(*rubric, protections, {grade}));
  if (format == Format::csv) console::print(grades_csv(*rubric, {grade}));
  return grade.score() == grade.max_score && !entry.bot.fault ? 0 : 1;
}

}  // namespace

Command check_command() {
  return {"check",
          "Grade one bot, and explain what it gets wrong",
          {"arena check mybot.cpp", "arena check mybot.cpp --rubric homework.yaml --test illegal"},
          {{"BOT", "", "A source file, a folder of sources, a .so, or builtin:NAME", Option::Need::required},
           {"--rubric", "RUBRIC", "The rubric (default: the game's own)"},
           {"--test", "NAME", "Run only this test; a part of its name is enough"},
           game_option,
           packages_option,
           jobs_option,
           format_option,
           sandbox_option},
          check_bot};
}

}  // namespace arena::cli
