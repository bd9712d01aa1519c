#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/report/budgets.hpp"
#include "output/report/stories.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::page {
namespace {

std::vector<std::string> caveats_of(const Source& source) {
  const Tournament& tournament = source.tournament;
  std::vector<std::string> caveats;
  if (tournament.shard.count > 1) {
    caveats.push_back(
        fmt::format("This is shard {}/{} alone, so it has no ratings{}. `arena merge` joins the shards.",
                    tournament.shard.index, tournament.shard.count,
                    allows_plans(tournament) ? ", and shows no game between two plans" : ""));
  }
  if (source.results.pairings_unplayed > 0) {
    caveats.push_back(
        fmt::format("This run is unfinished, with {} still to play. `arena run --resume` goes on with it.",
                    text::counted(source.results.pairings_unplayed, "pairing")));
  }
  if (tournament.is_gauntlet()) {
    caveats.emplace_back(
        "This is a gauntlet: the challengers met only the rest of the field, so compare scores within each "
        "group.");
  }
  if (const auto withdrawn = std::ssize(tournament.entrants) - std::ssize(source.results.standings);
      withdrawn > 0)
    caveats.push_back(text::counted(withdrawn, "entrant") + " withdrew. Their games do not count.");
  if (!tournament.rejected.empty())
    caveats.push_back(text::counted(std::ssize(tournament.rejected), "row") +
                      " of the plan files held no legal plan, and took no part.");
  if (source.results.standings.size() > rating_field_limit)
    caveats.push_back(
        fmt::format("Ratings are given for up to {} entrants.", text::grouped(rating_field_limit)));
  return caveats;
}

// The pictures need such rules as a shop, but not a list of every setup.
Json short_rules(const Rules& rules) {
  const Json all = rules.settings();
  Json kept = Json::object();
  for (const auto& rule : all.items()) {
    if (text::json_line(rule.value()).size() <= 32 * kibibyte) kept[rule.key()] = rule.value();
  }
  return kept;
}

Json heading_json(const Source& source, const fs::path& folder) {
  const Tournament& tournament = source.tournament;
  Json run{{"game", excerpt(tournament.game->name(), 200)},
           {"rules", short_rules(*tournament.rules)},
           {"entrantCount", source.results.standings.size()},
           {"gameCount", std::to_string(source.results.games)},
           {"gamesPerPairing", tournament.games_per_pairing()},
           {"gauntlet", tournament.is_gauntlet()},
           {"moveLimit", tournament.limits.move.count()},
           {"caveats", caveats_of(source)}};
  if (source.anonymous) return run;
  const std::string path = folder.string();
  run["title"] = excerpt(tournament.title, 200);
  run["seed"] = std::to_string(tournament.seed);
  run["folder"] = excerpt(text::shell_word(path.starts_with('-') ? "./" + path : path), 32 * kibibyte);
  return run;
}

// Gives the reason if the games cannot be shown, and then leaves `run` without them.
std::string add_games(Json& run, const Source& source, const Roster& roster, const Sides& sides) {
  if (source.anonymous && (source.tournament.shard.count > 1 || source.results.pairings_unplayed > 0))
    return "Who has met whom so far would give away the order of the config.";
  try {
    Stories stories(source, sides);
    add_faults(run, source, roster, sides, &stories);
    const std::size_t room = budget::data_bytes - std::min(budget::data_bytes, embedded(run).size());
    run["grid"] = grid_json(source, roster, sides, stories, room);
    run["book"] = stories.json();
    return {};
  } catch (const SidesMatter&) {
    return "In this game the sides differ, and they would give away the order of the names.";
  }
}

}  // namespace

Json run_json(const fs::path& folder, bool anonymous, int jobs) {
  const Database database = open_run(folder, false);
  hold_snapshot(database);
  const Tournament tournament = load_tournament(database);
  const Results results = compute_results(database, tournament, jobs);
  GameSummaries games(database);
  const Source source{database, tournament, results, games, anonymous};

  const MeanAnswers means = mean_answers(source);
  const Roster roster = make_roster(source, means);
  Json run = heading_json(source, folder);
  run["entrants"] = roster.json;
  run["spread"] = spread_json(source, means);
  const Sides sides(source, roster);
  if (const std::string why_not = add_games(run, source, roster, sides); !why_not.empty()) {
    add_faults(run, source, roster, sides, nullptr);
    run["whyNoGames"] = why_not;
  }
  return run;
}

}  // namespace arena::page
