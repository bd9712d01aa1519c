#include "games/castles/solver.hpp"

#include <fmt/core.h>

#include "blotto/plan_file.hpp"
#include "blotto/search.hpp"
#include "games/castles/battle.hpp"
#include "text/words.hpp"

namespace arena::castles {
namespace {

Solution solve_field(const Problem& problem) {
  const Battle battle = read_battle(problem.rules);
  const PlanFile file = blotto::read_plan_file(problem.options.at("--against"), battle);
  std::vector<const Plan*> field;
  field.reserve(file.plans.size());
  for (const NamedPlan& entry : file.plans) field.push_back(&entry.plan);
  const auto [plan, tally] = blotto::search_plan(battle, field, problem.seed, problem.jobs);

  Solution solution;
  solution.table = fmt::format(
      "The best plan that the search found against {}: {}\nRecord {}, score {:.1f}.\n"
      "This is a search result (seed {}), not a proven optimum.\n",
      text::counted(std::ssize(field), "plan"), text::joined(plan, " "), tally.record(), tally.score(),
      problem.seed);
  solution.json = fmt::format(
      R"({{"allocations": [{}], "wins": {}, "losses": {}, "ties": {}, "score": {:.1f}, "method": "search", "seed": {}}})"
      "\n",
      text::joined(plan), tally.wins, tally.losses, tally.ties, tally.score(), problem.seed);
  solution.csv = fmt::format("allocations,wins,losses,ties,score\n{},{},{},{},{:.1f}\n",
                             text::joined(plan, " "), tally.wins, tally.losses, tally.ties, tally.score());
  solution.warnings = rejection_warnings(file.rejected);
  return solution;
}

}  // namespace

const Solver& field_solver() {
  static const Solver solver{"Search for a strong plan against a field of plans",
                             "arena solve castles --against entries.csv",
                             {{"--against", "PLANS.csv", "A file of plans, one a row", true}},
                             solve_field};
  return solver;
}

}  // namespace arena::castles
