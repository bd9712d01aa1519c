#include <fmt/core.h>

#include "base/text/words.hpp"
#include "games/castles/game.hpp"
#include "games/castles/plan_files/plan_file.hpp"
#include "games/castles/war/war.hpp"

namespace arena::castles {
namespace {

// YAML, in which a list or a map may go without its outer brackets.
std::optional<config::Value> read_columns_option(const Problem& problem) {
  if (!problem.options.contains("--columns")) return std::nullopt;
  std::string yaml(text::trim(problem.options.at("--columns")));
  if (!yaml.starts_with('[') && !yaml.starts_with('{'))
    yaml = yaml.find(':') == std::string::npos ? '[' + yaml + ']' : '{' + yaml + '}';
  return config::parse_yaml(yaml, {"--columns", {}});
}

Solution solve_field(const Problem& problem) {
  const Battle battle = read_battle(problem.rules);
  const PlanFile file =
      castles::read_plan_file(problem.options.at("--against"), battle, read_columns_option(problem));
  std::vector<const Plan*> field;
  field.reserve(file.plans.size());
  for (const NamedPlan& entry : file.plans) field.push_back(&entry.plan);
  const auto [plan, tally] = castles::search_plan(battle, field, problem.seed, problem.jobs);

  Solution solution;
  solution.table = fmt::format(
      "The best plan that the search found against {}: {}\nRecord {}, score {:.1f}.\n"
      "This is a search result (seed {}), not a proven optimum.\n",
      text::counted(std::ssize(field), "plan"), text::joined(plan, " "), tally.record(), tally.score(),
      problem.seed);
  solution.json = {{"allocations", plan}, {"wins", tally.wins},     {"losses", tally.losses},
                   {"ties", tally.ties},  {"score", tally.score()}, {"method", "search"},
                   {"seed", problem.seed}};
  solution.csv = fmt::format("allocations,wins,losses,ties,score\n{},{},{},{},{:.1f}\n",
                             text::joined(plan, " "), tally.wins, tally.losses, tally.ties, tally.score());
  solution.warnings = rejection_warnings(file.rejected);
  return solution;
}

}  // namespace

const Solver& field_solver() {
  static const Solver solver{
      "Search for a strong plan against a field of plans",
      "arena solve castles --against entries.csv",
      {{"--against", "PLANS.csv", "A file of plans, one a row", true},
       {"--columns", "YAML",
        "The castles' columns, by heading or number: '[2, 3, 5]' or '{from: C1, to: C10}'"}},
      solve_field};
  return solver;
}

}  // namespace arena::castles
