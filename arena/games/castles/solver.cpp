#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "games/castles/counter_plan.hpp"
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

// All but the table.
Solution solution_of(const Plan& plan, const Tally& tally, std::uint64_t seed,
                     std::optional<double> share = {}) {
  Solution solution;
  solution.json = {{"allocations", plan}, {"wins", tally.wins},     {"losses", tally.losses},
                   {"ties", tally.ties},  {"score", tally.score()}, {"method", "search"},
                   {"seed", seed}};
  if (share) solution.json["share"] = *share;
  solution.csv = fmt::format("allocations,wins,losses,ties,score{}\n{},{},{},{},{:.1f}{}\n",
                             share ? ",share" : "", text::joined(plan, " "), tally.wins, tally.losses,
                             tally.ties, tally.score(), share ? fmt::format(",{}", *share) : "");
  return solution;
}

Solution solve_bot(const Problem& problem) {
  const CounterPlan counter = find_counter_plan(*problem.bot, read_battle(problem.rules), problem.seed);
  Solution solution = solution_of(counter.plan, counter.tally, problem.seed, counter.share());
  solution.table = fmt::format("{}\nThis is a search result (seed {}), not a proven optimum.\n",
                               counter.account, problem.seed);
  if (const auto& fault = counter.first_fault) {
    solution.note =
        fmt::format("The first game in which the bot faulted: {}To play it again:\n  {}\n",
                    fault->explanation, replay_command(problem.options.at("--against-bot"), *fault->replay));
  }
  return solution;
}

Solution solve_field(const Problem& problem) {
  const Battle battle = read_battle(problem.rules);
  const PlanFile file =
      castles::read_plan_file(problem.options.at("--against"), battle, read_columns_option(problem));
  std::vector<const Plan*> field;
  field.reserve(file.plans.size());
  for (const NamedPlan& entry : file.plans) field.push_back(&entry.plan);
  const auto [plan, tally] = castles::search_plan(battle, field, problem.seed, problem.jobs);

  Solution solution = solution_of(plan, tally, problem.seed);
  solution.table = fmt::format(
      "The best plan that the search found against {}: {}\nRecord {}, score {:.1f}.\n"
      "This is a search result (seed {}), not a proven optimum.\n",
      text::counted(std::ssize(field), "plan"), text::joined(plan, " "), tally.record(), tally.score(),
      problem.seed);
  solution.warnings = rejection_warnings(file.rejected);
  return solution;
}

void require_one_opponent(const Problem& problem) {
  const bool against_bot = problem.options.contains("--against-bot");
  if (against_bot == problem.options.contains("--against"))
    throw InputError("give exactly one of --against PLANS.csv and --against-bot BOT");
  if (against_bot && problem.options.contains("--columns"))
    throw InputError("--columns is for a file of plans, so it does not go with --against-bot");
}

}  // namespace

const Solver& field_solver() {
  static const Solver solver{
      "Search for a strong plan against a field of plans, or against a bot",
      "arena solve castles --against entries.csv",
      {{"--against", "PLANS.csv", "A file of plans, one a row"},
       {"--against-bot", "BOT", "Or a bot: a source file, a folder of sources, a .so, or builtin:NAME"},
       {"--columns", "YAML",
        "The castles' columns, by heading or number: '[2, 3, 5]' or '{from: C1, to: C10}'"}},
      [](const Problem& problem) {
        return problem.bot != nullptr ? solve_bot(problem) : solve_field(problem);
      },
      require_one_opponent};
  return solver;
}

}  // namespace arena::castles
