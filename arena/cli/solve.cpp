#include <fmt/core.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "games/registry.hpp"
#include "grading/test_run.hpp"
#include "plugins/catalog.hpp"
#include "referee/solver.hpp"
#include "referee/story.hpp"
#include "tournament/config_file.hpp"

namespace arena::cli {
namespace {

// The bot plays as it does in a test of a rubric, but with no budget.
Solution solve_against(const std::string& name, const Game& game, Problem problem,
                       const Arguments& arguments) {
  const Limits limits = read_limits_option(arguments);
  require_room(*game.read_rules(problem.rules, problem.seed), limits, 1, problem.rules);
  const Protections protections = read_protections(arguments);
  console::reporter().warn_of_each(protections.warnings());
  BotFactory factory(protections);
  const NamedBots named = prepare_named_bots({name}, &game, factory, limits);
  const Bot& bot = named.entries[0]->bot;
  if (const auto fault = fault_in_game(bot, game.name()))
    throw InputError(std::string(text::trim(describe_fault(name, *fault))));

  TestRun::Subject subject{game, limits, factory.sandbox, bot.program, problem.jobs};
  TestRun run(subject, Duration::max(), false);
  problem.bot = &run;
  return game.solver()->solve(problem);
}

int solve_game(const Game& game, const Arguments& arguments) {
  const Solver& solver = *game.solver();
  const Format format = read_format(arguments);
  Problem problem{
      {}, read_section(arguments, "rules"), read_seed(arguments).value_or(1), read_jobs(arguments)};
  std::optional<std::string> bot;
  for (const Solver::Option& option : solver.options) {
    if (!arguments.has(option.flag)) continue;
    problem.options[option.flag] = arguments.text(option.flag);
    if (option.names_a_bot()) bot = arguments.text(option.flag);
  }
  if (solver.check_usage) solver.check_usage(problem);
  const Solution solution = bot ? solve_against(*bot, game, problem, arguments) : solver.solve(problem);
  console::reporter().warn_of_each(solution.warnings);
  if (!solution.note.empty()) console::note(solution.note);
  if (format == Format::table) console::print(solution.table);
  if (format == Format::json) console::print(text::json_line(solution.json) + '\n');
  if (format == Format::csv) console::print(solution.csv);
  return 0;
}

int solve_plugin(const Arguments& arguments) {
  const Game& game = named_game(*arguments.value("GAME"));
  if (game.solver() == nullptr)
    throw InputError(game.name() + " is no game of turns, so it cannot be solved");
  if (!game.solver()->options.empty())
    throw InputError(fmt::format("name the game first, as in `{}`", game.solver()->example));
  return solve_game(game, arguments);
}

// Each of the arena's own games is a subcommand instead. A misspelt name is refused here, before its options.
bool names_a_plugin(const std::vector<std::string>& words) {
  if (words.size() < 2 || words[0] != "solve") return false;
  const std::string& word = words[1];
  if (word.starts_with('-')) return words.size() > 2;
  if (std::ranges::count(games(), text::lower(word), &Game::name) > 0) return false;
  const config::Value game = config::scalar_value(word, "GAME");
  if (!is_game_path(game)) game.choice(bundled_game_names());
  return true;
}

}  // namespace

Command solve_command(const std::vector<std::string>& words) {
  Command solve{"solve",
                "Work out the best play",
                {"arena solve takeaway --rules 'cakes: 12'", "arena solve ./mygame"}};
  if (names_a_plugin(words)) {
    solve.options = {game_argument(), rules_option, seed_option, jobs_option, format_option};
    solve.run = solve_plugin;
    return solve;
  }
  for (const Game* game : games()) {
    const Solver* solver = game->solver();
    if (solver == nullptr) continue;
    Command command{game->name(), solver->summary, {solver->example}};
    for (const Solver::Option& option : solver->options) {
      command.options.push_back({option.flag, option.value, option.help,
                                 option.required ? Option::Need::required : Option::Need::optional});
    }
    command.options.insert(command.options.end(), {rules_option, seed_option, jobs_option, format_option});
    if (std::ranges::any_of(solver->options, &Solver::Option::names_a_bot))
      command.options.insert(command.options.end(), {limits_option, packages_option, sandbox_option});
    command.run = [game](const Arguments& arguments) { return solve_game(*game, arguments); };
    solve.examples.push_back(solver->example);
    solve.subcommands.push_back(std::move(command));
  }
  return solve;
}

}  // namespace arena::cli
