#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/terminal/console.hpp"
#include "cli/common_options.hpp"
#include "cli/named_bots.hpp"
#include "output/standings/standings.hpp"
#include "tournament/config_file.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/run/run.hpp"

namespace arena::cli {
namespace {

int play_match(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const Protections protections = read_protections(arguments);
  const int jobs = read_jobs(arguments);
  Tournament match{.title = "match", .limits = read_limits(read_section(arguments, "limits"))};
  match.seed = read_seed(arguments).value_or(draw_seed());
  if (const auto repeat = arguments.value("--repeat")) match.repeat = repeat->small_integer(1, repeat_limit);
  const config::Value rules = read_section(arguments, "rules");
  console::warn(protections.warnings());

  BotFactory factory(protections);
  const fs::path kept = arguments.has("--out") ? arguments.value("--out")->path() : "";
  const TemporaryFolder scratch(factory.cache.workspaces());
  Run run(kept.empty() ? scratch.path() : kept, false);
  const NamedBots bots = prepare_named_bots({arguments.text("BOT"), arguments.text("OPPONENT")},
                                            read_game_option(arguments), factory, match.limits);
  if (bots.game == nullptr) throw InputError(explain_unknown_game(bots));
  match.game = bots.game;
  match.rules = match.game->read_rules(rules, match.seed);
  require_room(*match.rules, match.limits, match.repeat, rules);
  for (const auto& entry : bots.entries) {
    if (const auto fault = wrong_game_fault(entry->bot, match.game->name()))
      throw InputError(entry->source + ' ' + fault->cause);
    match.entrants.push_back({.entry = entry});
  }
  std::unordered_set<std::string> names;
  name_after_files({&match.entrants.front(), &match.entrants.back()}, names);

  run.begin(match, protections, jobs);
  if (!arguments.has("--seed") && format == Format::csv)
    console::note(fmt::format("The seed is {}.", match.seed));
  run.play(match, factory.sandbox, jobs);
  print_standings({run.database(), match, run.results(match), kept, jobs, compare_two(run.database(), match)},
                  format);
  return 0;
}

}  // namespace

Command match_command() {
  return {"match",
          "Play two bots against each other",
          {"arena match mybot.cpp builtin:random",
           "arena match old.cpp new.cpp --repeat 50 --rules 'cakes: [12, 13]'"},
          {{"BOT", "", "A source file, a folder of sources, a .so, or builtin:NAME", Option::Need::required},
           {"OPPONENT", "", "Another, for the same game", Option::Need::required},
           {"--repeat", "N", "How often to play the set of games (default: 1)"},
           {"--out", "DIR", "Keep the games here, for `arena replay` and `arena report`"},
           game_option,
           rules_option,
           limits_option,
           seed_option,
           jobs_option,
           format_option,
           sandbox_option},
          play_match};
}

}  // namespace arena::cli
