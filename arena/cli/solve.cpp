
#include "base/terminal/console.hpp"
#include "cli/common_options.hpp"
#include "games/registry.hpp"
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

}  // namespace

Command solve_command() {
  Command solve{"solve", "Work out the best play"};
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
