#include "output/report/run_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/report/budgets.hpp"
#include "output/report/fault_list.hpp"
#include "output/report/grid.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/tournament_tables.hpp"

namespace arena::page {
namespace {

void append(Rules::Settings& fields, const Rules::Settings& more) {
  fields.insert(fields.end(), more.begin(), more.end());
}

std::string caveats_json(const Source& source) {
  const Tournament& tournament = source.tournament;
  std::vector<std::string> caveats;
  if (tournament.shard.count > 1) {
    caveats.push_back(fmt::format(
        "This is shard {}/{} alone, so it has no ratings{}. `arena merge` joins the shards.",
        tournament.shard.index, tournament.shard.count,
        tournament.rules->plan_rules() != nullptr ? ", and shows no game between two plans" : ""));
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
  for (std::string& caveat : caveats) caveat = text::json_string(caveat);
  return json_list(caveats);
}

Rules::Settings heading_fields(const Source& source, const fs::path& folder) {
  const Tournament& tournament = source.tournament;
  // The pictures need such rules as a shop, but not a list of every setup.
  Rules::Settings rules = tournament.rules->settings();
  std::erase_if(rules, [](const auto& setting) { return setting.second.size() > 32 * kibibyte; });
  Rules::Settings fields{{"game", json_text(tournament.game->name(), 200)},
                         {"rules", without_markup(json_object(rules))},
                         {"entrantCount", std::to_string(source.results.standings.size())},
                         {"gameCount", fmt::format(R"("{}")", source.results.games)},
                         {"gamesPerPairing", std::to_string(tournament.games_per_pairing())},
                         {"gauntlet", tournament.is_gauntlet() ? "true" : "false"},
                         {"moveLimit", std::to_string(tournament.limits.move.count())},
                         {"caveats", caveats_json(source)}};
  if (source.anonymous) return fields;
  const std::string path = folder.string();
  append(fields, {{"title", json_text(tournament.title, 200)},
                  {"seed", fmt::format(R"("{}")", tournament.seed)},
                  {"folder",
                   json_text(text::shell_word(path.starts_with('-') ? "./" + path : path), 32 * kibibyte)}});
  return fields;
}

Rules::Settings with_games(const Source& source, const Roster& roster, Rules::Settings fields) {
  const Sides sides(source, roster);
  Stories stories(source, sides);
  append(fields, fault_fields(source, roster, sides, &stories));
  Grid grid(source, roster, sides);
  grid.choose_games(stories, budget::data_bytes - std::min(budget::data_bytes, json_object(fields).size()));
  append(fields, {{"grid", json_object(grid.fields())}, {"book", json_object(stories.fields())}});
  return fields;
}

Rules::Settings without_games(const Source& source, const Roster& roster, Rules::Settings fields,
                              std::string_view why) {
  append(fields, fault_fields(source, roster, Sides(source, roster), nullptr));
  append(fields, {{"whyNoGames", text::json_string(why)}});
  return fields;
}

}  // namespace

std::string run_json(const fs::path& folder, bool anonymous, int jobs) {
  const Database database = open_run(folder, false);
  database.execute("BEGIN");  // one view of a run that may still be playing; closing ends it
  const Tournament tournament = load_tournament(database);
  const Results results = compute_results(database, tournament, jobs);
  const Source source{database, tournament, results, anonymous};

  const MeanAnswers means = mean_answers(source);
  const Roster roster = make_roster(source, means);
  Rules::Settings fields = heading_fields(source, folder);
  append(fields, {{"entrants", roster.json}, {"spread", spread_json(source, means)}});

  if (anonymous && (tournament.shard.count > 1 || results.pairings_unplayed > 0)) {
    return json_object(without_games(source, roster, fields,
                                     "Who has met whom so far would give away the order of the config."));
  }
  try {
    return json_object(with_games(source, roster, fields));
  } catch (const SidesMatter&) {
    return json_object(
        without_games(source, roster, fields,
                      "In this game the sides differ, and they would give away the order of the names."));
  }
}

}  // namespace arena::page
