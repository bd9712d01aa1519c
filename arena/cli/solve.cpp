#include <fmt/core.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/terminal/console.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "games/registry.hpp"
#include "plugins/catalog.hpp"
#include "referee/solver.hpp"

namespace arena::cli {
namespace {

int solve_with(const Solver& solver, const Arguments& arguments) {
  const Format format = read_format(arguments);
  Problem problem{
      {}, read_section(arguments, "rules"), read_seed(arguments).value_or(1), read_jobs(arguments)};
  for (const Solver::Option& option : solver.options) {
    if (arguments.has(option.flag)) problem.options[option.flag] = arguments.text(option.flag);
  }
  const Solution solution = solver.solve(problem);
  console::warn(solution.warnings);
  if (format == Format::table) console::print(solution.table);
  if (format == Format::json) console::print(text::json_line(solution.json) + '\n');
  if (format == Format::csv) console::print(solution.csv);
  return 0;
}

int solve_plugin(const Arguments& arguments) {
  const Game& game = read_game(*arguments.value("GAME"));
  if (game.solver() == nullptr)
    throw InputError(game.name() + " is no game of turns, so it cannot be solved");
  if (game.kit() == nullptr)
    throw InputError(fmt::format("name the game first, as in `{}`", game.solver()->example));
  return solve_with(*game.solver(), arguments);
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
    command.run = [solver](const Arguments& arguments) { return solve_with(*solver, arguments); };
    solve.examples.push_back(solver->example);
    solve.subcommands.push_back(std::move(command));
  }
  return solve;
}

}  // namespace arena::cli
