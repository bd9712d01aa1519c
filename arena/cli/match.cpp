#include <fmt/core.h>

#include <utility>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "league/folder.hpp"
#include "output/standings/standings.hpp"
#include "tournament/config_file.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/run/run.hpp"

namespace arena::cli {
namespace {

constexpr std::size_t usual_cap_in_games = 50'000;
constexpr int usual_least_cap_in_sets = 10;

double read_margin(const Arguments& arguments) {
  if (!arguments.has("--margin")) return 0.03;
  if (!arguments.has("--until-decided")) throw InputError("--margin needs --until-decided");
  const std::string_view given = arguments.text("--margin");
  const auto percent =
      given.ends_with('%') ? text::parse_number(given.substr(0, given.size() - 1)) : std::nullopt;
  if (!percent || *percent < 0.1 || *percent > 25)
    throw InputError("--margin must be from 0.1% to 25%, with its sign, but is " + text::in_quotes(given));
  return *percent / 100;
}

// Empty if the match has told, or if its repeats show that more could add nothing.
std::string how_to_tell(const Arguments& arguments, const Tournament& match, const Comparison& comparison) {
  const bool never_varies =
      match.repeat > 1 &&
      std::cmp_less_equal(comparison.evidence,
                          match.rules->setup_count() * std::max<std::size_t>(1, match.tables.size()));
  if (comparison.decision || comparison.is_significant() || never_varies) return {};
  std::string command = "arena match " + text::shell_word(arguments.text("BOT")) + ' ' +
                        text::shell_word(arguments.text("OPPONENT"));
  for (const std::string flag :
       {"--game", "--rules", "--limits", "--random-moves", "--rank-by", "--sandbox"}) {
    if (arguments.has(flag)) command += ' ' + flag + ' ' + text::shell_word(arguments.text(flag));
  }
  return "These games are too few to tell. To play until they do:\n  " + command + " --until-decided";
}

MatchDecision decide(Run& run, Tournament& match, double margin, BotFactory& factory, int jobs,
                     bool is_kept) {
  try {
    return play_until_decided(run.database(), match, margin, factory.sandbox, jobs, console::reporter());
  } catch (const Interrupted& stopped) {
    throw Interrupted(stopped.what() + std::string(is_kept
                                                       ? "\nThe same command goes on from there."
                                                       : "\nWith --out, the games would have been kept."));
  }
}

int play_match(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const Protections protections = read_protections(arguments);
  const int jobs = read_jobs(arguments);
  Tournament match{.title = "match", .limits = read_limits_option(arguments)};
  match.seed = read_seed(arguments).value_or(draw_seed());
  if (const auto repeat = arguments.value("--repeat")) match.repeat = repeat->small_integer(1, repeat_limit);
  match.started_in = fs::current_path();
  const bool until_decided = arguments.has("--until-decided");
  match.ends_when_decided = until_decided;
  const double margin = read_margin(arguments);
  if (until_decided && match.limits.pairing)
    throw InputError(
        "--until-decided plays an unknown number of games, so the limit `pairing` would decide it; limit "
        "`move` instead");
  const config::Value rules = read_section(arguments, "rules");
  console::reporter().warn_of_each(protections.warnings());

  BotFactory factory(protections);
  const fs::path kept = arguments.has("--out") ? arguments.value("--out")->path() : "";
  if (!kept.empty()) league::refuse_league_folder(kept);
  const TemporaryFolder scratch(factory.cache.workspaces());
  Run run(kept.empty() ? scratch.path() : kept, until_decided, console::reporter());
  if (run.stored() && !arguments.has("--seed")) match.seed = run.stored()->seed;
  const NamedBots bots = prepare_named_bots({arguments.text("BOT"), arguments.text("OPPONENT")},
                                            read_game_option(arguments), factory, match.limits);
  if (bots.game == nullptr) throw InputError(explain_unknown_game(bots));
  match.game = bots.game;
  match.rules = match.game->read_rules(rules, match.seed);
  match.rank_by =
      read_rank_by(arguments.value("--rank-by"), *match.game, *match.rules, match.game->traits().rank_by);
  use_usual_format(match);
  match.tables_each = 1;
  if (!arguments.has("--repeat")) match.repeat = usual_repeat(*match.rules);
  match.random_moves = read_random_moves(arguments.value("--random-moves"), *match.game);
  require_room(*match.rules, match.limits, until_decided ? 1 : match.repeat, rules);
  if (until_decided && !arguments.has("--repeat"))
    match.repeat =
        std::max(usual_least_cap_in_sets, static_cast<int>(usual_cap_in_games / match.rules->setup_count()));
  for (const auto& entry : bots.entries) {
    if (const auto fault = wrong_game_fault(entry->bot, match.game->name()))
      throw InputError(entry->source + ' ' + fault->cause);
    match.entrants.push_back({.entry = entry});
  }
  std::unordered_set<std::string> names;
  name_after_files({&match.entrants.front(), &match.entrants.back()}, names);

  run.stored() ? run.continue_match(match, protections) : run.begin(match, protections, jobs);
  if (!arguments.has("--seed") && format == Format::csv)
    console::note(fmt::format("The seed is {}.", match.seed));
  std::optional<MatchDecision> decision;
  if (until_decided) {
    decision = decide(run, match, margin, factory, jobs, !kept.empty());
  } else {
    run.play(match, factory.sandbox, jobs);
  }
  Comparison comparison = compare_two(run.database(), match);
  comparison.decision = decision;
  const Results results = run.results(match);
  const StandingsView view{run.database(), match, results, kept, jobs, comparison};
  print_standings(view, console::output(format));
  if (decision && format == Format::csv) console::note(comparison_account(view));
  if (const std::string advice = how_to_tell(arguments, match, comparison); !advice.empty())
    format == Format::table ? console::print('\n' + advice + '\n') : console::note(advice);
  return 0;
}

}  // namespace

Command match_command() {
  return {"match",
          "Play two bots against each other",
          {"arena match mybot.cpp builtin:random", "arena match new.cpp old.cpp --until-decided",
           "arena match old.cpp new.cpp --repeat 50 --rules 'cakes: [12, 13]'"},
          {{"BOT", "", "A source file, a folder of sources, a .so, or builtin:NAME", Option::Need::required},
           {"OPPONENT", "", "Another, for the same game", Option::Need::required},
           {"--repeat", "N", "How often to play the set of games (default: 1)"},
           {"--until-decided", "", "Play until it is clear which is better; --repeat is then the cap"},
           {"--margin", "PERCENT", "The least lead over half the points that it must not miss (default: 3%)"},
           {"--out", "DIR", "Keep the games here, for `arena replay` and `arena report`"},
           game_option,
           rules_option,
           limits_option,
           packages_option,
           random_moves_option,
           {"--rank-by", "wins|points", "What to compare the two by (default: what the game says)"},
           seed_option,
           jobs_option,
           format_option,
           sandbox_option},
          play_match};
}

}  // namespace arena::cli
