#include "output/report/run_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/report/budgets.hpp"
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
  if (tournament.format == swiss_format) {
    caveats.push_back(
        fmt::format("This is a Swiss of {}, in which entrants with like scores meet. The tie-break is the "
                    "sum of the opponents' scores. A bye gives half the points, and adds the entrant's own "
                    "score to its tie-break.",
                    text::counted(tournament.rounds, "round")));
  }
  if (tournament.format == ladder_format) {
    caveats.emplace_back(
        "This is a ladder, in which entrants of like strength meet. So they are ranked by ratings, which are "
        "fitted to all the games, and not by their wins.");
  }
  if (const auto withdrawn = std::ssize(tournament.entrants) - std::ssize(source.results.standings);
      withdrawn > 0)
    caveats.push_back(text::counted(withdrawn, "entrant") + " withdrew. Their games do not count.");
  if (!tournament.rejected.empty())
    caveats.push_back(text::counted(std::ssize(tournament.rejected), "row") +
                      " of the plan files held no legal plan, and took no part.");
  if (source.results.standings.size() > rating_field_limit && tournament.format != knockout_format &&
      tournament.sides() > 1)
    caveats.push_back(
        fmt::format("Ratings are given for up to {} entrants.", text::grouped(rating_field_limit)));
  if (source.results.has_groups_apart)
    caveats.emplace_back("There are no ratings, as the games do not link all entrants.");
  return caveats;
}

Json undrawn_rules(const Tournament& tournament) {
  const Json all = short_rules(*tournament.rules);
  Json kept = all;
  for (const auto& [draw, rules] : tournament.drawn_rules) {
    const Json drawn = rules->settings();
    for (const auto& rule : all.items()) {
      if (drawn.value(rule.key(), Json()) != rule.value()) kept.erase(rule.key());
    }
  }
  return kept;
}

}  // namespace

void Source::for_each_pairing(const std::function<void(const PairingResult&)>& visit) const {
  if (readers_pairings == nullptr) return arena::for_each_pairing(database, tournament, visit);
  std::ranges::for_each(*readers_pairings, visit);
}

std::string Source::bot_of(std::size_t entrant) const {
  const BotEntry* entry = tournament.entrants[entrant].entry.get();
  if (entry == nullptr || !shows_all_of(entrant)) return {};
  if (reader) return readers_bot;
  // As its author would name it, since they may read the page on their own computer.
  if (entry->is_bundled()) return entry->source;
  const auto [path, defines] = split_variant(entry->source);
  return variant_of(is_source_name(path) || path.ends_with(".so") ? "./" + base_name(path) : ".", defines);
}

Json heading_json(const Source& source) {
  const Tournament& tournament = source.tournament;
  return {{"game", excerpt(tournament.game->name(), 200)},
          {"rules", undrawn_rules(tournament)},
          {"entrantCount", source.results.standings.size()},
          {"gameCount", std::to_string(source.results.games)},
          {"gamesPerPairing", tournament.games_per_pairing()},
          {"format", tournament.format->name()},
          {"players", tournament.sides()},
          {"rankBy", rank_by_names[static_cast<std::size_t>(tournament.rank_by)]},
          {"rankedCount", std::ssize(source.results.standings) -
                              std::ranges::count(source.results.standings, 0, &Standing::rank)},
          {"rounds", tournament.keeps_pairings() ? 1 : tournament.rounds},
          {"clock", tournament.limits.clock_words()},
          {"caveats", caveats_of(source)},
          {"faults", Json::array()},
          {"faultsLeftOut", 0}};
}

void add_games(Json& run, const Source& source, const Roster& roster, const GameBudget& budget) {
  // An object that grows copies its values.
  run.get_ref<Json::object_t&>().reserve(run.size() + 4);
  const Sides sides(source, roster);
  if (source.anonymous && (source.tournament.shard.count > 1 || source.results.pairings_unplayed > 0)) {
    run["whyNoGames"] = "Who has met whom so far would give away the order of the config.";
  } else {
    try {
      Stories stories(source, sides, budget);
      add_faults(run, source, roster, sides, &stories);
      const std::size_t room = budget.bytes - std::min(budget.bytes, embedded(run).size());
      run["grid"] = grid_json(source, roster, sides, stories, room);
      run["book"] = stories.json();
      return;
    } catch (const SidesMatter&) {
      run["whyNoGames"] = "In this game the sides differ, and they would give away the order of the names.";
    }
  }
  add_faults(run, source, roster, sides, nullptr);
}

// The order of a draw is made from the names, and so could give them away.
Round by_rows(Round round, const Roster& roster) {
  for (Bout& bout : round) {
    if (!bout.second || roster.rows[bout.first] < roster.rows[*bout.second]) continue;
    std::swap(bout.first, *bout.second);
    if (bout.half_points) std::ranges::reverse(*bout.half_points);
  }
  std::ranges::sort(round, {}, [&](const Bout& bout) { return roster.rows[bout.first]; });
  return round;
}

void add_bracket(Json& run, const Source& source, const Roster& roster) {
  if (source.tournament.keeps_pairings()) return;
  run["bracket"] = Json::array();
  for (const Round& round : source.results.course.rounds) {
    if (round.size() > budget::bouts_in_a_round) continue;
    Json& bouts = run["bracket"].emplace_back(Json{{"number", &round - source.results.course.rounds.data()}});
    const bool hides_order = source.anonymous && source.tournament.format != knockout_format;
    for (const Bout& bout : hides_order ? by_rows(round, roster) : round) {
      Json& json = bouts["bouts"].emplace_back(Json{{"rows", {roster.rows[bout.first]}}});
      if (bout.second) json["rows"].push_back(roster.rows[*bout.second]);
      if (bout.half_points) json["halfPoints"] = *bout.half_points;
      if (bout.play_offs > 0) json["playOffs"] = bout.play_offs;
      if (bout.is_over() && source.tournament.format == knockout_format)
        json["winner"] = roster.rows[knockout_winner(bout)];
    }
  }
}

Json run_json(const Database& database, const fs::path& folder, bool anonymous, int jobs) {
  hold_snapshot(database);
  const Tournament tournament = load_tournament(database);
  const Results results = compute_results(database, tournament, jobs);
  const Source source{database, tournament, results, anonymous};

  const MeanAnswers means = mean_answers(source);
  const Roster roster = make_roster(source, means);
  Json run = heading_json(source);
  if (!anonymous) {
    run["title"] = excerpt(tournament.title, 200);
    run["seed"] = std::to_string(tournament.seed);
    run["folder"] =
        excerpt(text::shell_word(fs::weakly_canonical(fs::absolute(folder)).string()), 32 * kibibyte);
  }
  run["entrants"] = roster.json;
  run["spread"] = spread_json(source, means);
  add_bracket(run, source, roster);
  add_games(run, source, roster, {budget::data_bytes, budget::games_read, budget::token_bytes});
  return run;
}

}  // namespace arena::page
