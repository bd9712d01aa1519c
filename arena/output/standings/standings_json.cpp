#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/interrupt.hpp"
#include "base/text/json.hpp"
#include "output/standings/standings.hpp"
#include "tournament/store/queries.hpp"

namespace arena {
namespace {

Json standing_json(const StandingsView& view, const Standing& standing) {
  const Tournament& tournament = view.tournament;
  const Entrant& entrant = tournament.entrants[standing.entrant];
  const Tally& tally = standing.tally;
  // An object that grows copies its values, so the room is reserved.
  Json row = Json::object();
  row.get_ref<Json::object_t&>().reserve(16);
  row["rank"] = entrant.is_benchmark ? Json() : Json(standing.rank);
  row["name"] = entrant.name;
  row["author"] = entrant.author;
  row["wins"] = tally.wins;
  row["losses"] = tally.losses;
  row["ties"] = tally.ties;
  row["score"] = standing.score();
  row["record"] = tally.record();
  row["faults"] = Json::object();
  for (const FaultCount& count : standing.faults)
    row["faults"][std::string(name_of(count.kind))] = count.games;
  if (entrant.is_benchmark) row["benchmark"] = true;
  if (tournament.is_gauntlet()) {
    row["challenger"] = entrant.challenger;
    row["games"] = tally.games();
    row["share"] = Json::parse(fmt::format("{:.4f}", standing.share()));
  }
  if (!tournament.is_duel_by_wins()) row["games"] = tally.games();
  for (const ExtraColumn& column : view.extras) row[column.key] = column.value(standing);
  if (!entrant.plan.empty()) row["allocations"] = entrant.plan;
  if (standing.rating || view.results.has_groups_apart) {
    constexpr std::array keys{"rating", "rating_low", "rating_high"};
    for (std::size_t place = 0; const std::optional<double> figure : rating_figures(tournament, standing))
      row[keys.at(place++)] = figure ? Json(*figure) : Json();
  }
  return row;
}

Json fault_example(const StandingsView& view, std::size_t entrant, std::int64_t id) {
  check_interrupt();
  const auto [game, side, fault] = load_faulty_game(view.database, view.tournament, entrant, id);
  const Names names = names_of(view.tournament, game.pairing);
  return {{"name", names[side]},
          {"kind", name_of(fault.kind)},
          {"game_id", id},
          {"opponent", rivals_of(names, side)},
          {"cause", fault.cause},
          {"call", fault.call},
          {"output", fault.output},
          {"case", to_token(case_of(view.tournament, game, side))},
          {"at", fault.trace.empty() ? Json() : Json(fault.place())}};
}

Json head_json(const StandingsView& view) {
  const Tournament& tournament = view.tournament;
  Json head{{"schema", 1},
            {"game", tournament.game->name()},
            {"seed", tournament.seed},
            {"games", view.results.games},
            {"protections", view.results.protections.as_json()}};
  if (!tournament.game->hash().empty()) head["game_hash"] = tournament.game->hash();
  if (tournament.shard.count > 1)
    head["shard"] = {{"index", tournament.shard.index}, {"count", tournament.shard.count}};
  if (tournament.has_own_title) head["title"] = tournament.title;
  if (view.edition) head["edition"] = *view.edition;
  if (tournament.is_in_rounds() || tournament.has_drawn_tables()) head["format"] = tournament.format->name();
  if (!tournament.is_duel_by_wins())
    head.update({{"players", tournament.sides()},
                 {"rank_by", rank_by_names[static_cast<std::size_t>(tournament.rank_by)]}});
  if (const auto& comparison = view.comparison) {
    head["comparison"] = {
        {"leader", comparison->leader ? Json(tournament.entrants[*comparison->leader].name) : Json()},
        {"significant", comparison->p_value ? Json(comparison->is_significant()) : Json()},
        {"p_value", comparison->p_value ? Json::parse(fmt::format("{:.4g}", *comparison->p_value)) : Json()},
        {"distinct_games", comparison->evidence}};
    constexpr std::array decisions{"undecided", "first", "second", "equal"};
    if (comparison->decision)
      head["comparison"]["decision"] = decisions.at(static_cast<std::size_t>(comparison->decision->better));
  }
  return head;
}

// One more member of the object that is being printed, with a line for each row.
void print_list(const StandingsView& view, const std::string& key, std::size_t count,
                const std::function<Json(std::size_t)>& row) {
  view.output.write(",\n " + text::json_line(key) + ": [");
  print_rows(view, count, [&](std::size_t index, std::string& lines) {
    lines.append(index == 0 ? "\n  " : ",\n  ").append(text::json_line(row(index)));
  });
  view.output.write("]");
}

}  // namespace

void print_standings_json(const StandingsView& view) {
  const std::vector<Standing>& standings = view.results.standings;
  const std::vector<RejectedRow>& rejected = view.tournament.rejected;
  // Read beforehand, since the database is for one thread.
  std::vector<Json> examples;
  for (const Standing& standing : standings) {
    for (const FaultCount& count : standing.faults)
      examples.push_back(fault_example(view, standing.entrant, count.first_game));
  }
  const std::string head = text::json_line(head_json(view));
  view.output.write(head.substr(0, head.rfind('}')));
  print_list(view, "standings", standings.size(),
             [&](std::size_t i) { return standing_json(view, standings[i]); });
  if (view.tournament.is_in_rounds()) {
    const Json rounds = rounds_json(view);
    print_list(view, "rounds", rounds.size(), [&](std::size_t i) { return rounds[i]; });
  }
  print_list(view, "fault_examples", examples.size(), [&](std::size_t i) { return examples[i]; });
  print_list(view, "rejected", rejected.size(), [&](std::size_t i) {
    return Json{{"file", rejected[i].file}, {"line", rejected[i].line}, {"reason", rejected[i].reason}};
  });
  view.output.write("}\n");
}

}  // namespace arena
