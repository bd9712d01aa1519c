#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/words.hpp"
#include "plugins/catalog.hpp"
#include "tournament/formats/format.hpp"
#include "tournament/store/columns.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

void write_entrants(const Database& database, const std::vector<Entrant>& entrants) {
  Statement plan = database.prepare(
      "INSERT INTO entrants (id, name, author, challenger, withdrawn, plan, seeding, benchmark, climbs) "
      "VALUES (?,?,?,?,?,?,?,?,?)");
  Statement bot = database.prepare("INSERT INTO entrants VALUES (?,?,?,?,?,NULL,?,?,?,?,?,?,?,?,?)");
  for (std::size_t id = 0; id < entrants.size(); ++id) {
    check_interrupt();
    const Entrant& entrant = entrants[id];
    if (entrant.is_plan()) {
      plan.with(id, entrant.name, entrant.author, entrant.challenger, entrant.withdrawn,
                columns::write_message({entrant.plan, {}}), entrant.seeding, entrant.is_benchmark,
                entrant.climbs)
          .run();
      continue;
    }
    std::array<std::optional<std::string_view>, 3> failure;
    if (const Fault* fault = entrant.standing_fault())
      failure = {name_of(fault->kind), fault->cause, fault->output};
    bot.with(id, entrant.name, entrant.author, entrant.challenger, entrant.withdrawn, entrant.entry->source,
             entrant.entry->bot.hash, failure[0], failure[1], failure[2], entrant.seeding,
             entrant.limits ? std::optional(entrant.limits->json()) : std::nullopt, entrant.is_benchmark,
             entrant.climbs)
        .run();
  }
}

Limits parse_limits(const Database& database, const std::string& json) {
  try {
    return read_limits(config::parse_yaml(json, {"limits", {}}));
  } catch (const InputError& error) {
    database.fail_as_damaged(error.what());
  }
}

std::vector<Entrant> load_entrants(const Database& database, const Rules& rules) {
  std::vector<Entrant> entrants;
  Statement row = database.prepare(
      "SELECT id, name, author, challenger, withdrawn, plan, source, hash, fault_kind, fault_cause, "
      "fault_output, seeding, limits, benchmark, climbs FROM entrants ORDER BY id");
  while (row.next()) {
    check_interrupt();
    if (row.integer(0) != std::ssize(entrants)) database.fail_as_damaged("an entrant is missing");
    Entrant entrant{row.text(1),
                    row.text(2),
                    {},
                    nullptr,
                    row.integer(3) != 0,
                    row.integer(4) != 0,
                    row.integer(11),
                    nullptr,
                    row.integer(13) != 0,
                    row.integer(14) != 0};
    if (row.is_null(5)) {
      entrant.entry = std::make_shared<BotEntry>();
      entrant.entry->source = row.text(6);
      entrant.entry->bot.hash = row.text(7);
      if (!row.is_null(12)) entrant.limits = std::make_shared<Limits>(parse_limits(database, row.text(12)));
      if (const auto kind = fault_kind_named(row.text(8)))
        entrant.entry->bot.fault = Fault{*kind, row.text(9), {}, row.text(10)};
    } else {
      entrant.plan = columns::read_message(row.text(5)).value_or(Message()).numbers;
      const bool legal =
          rules.plan_rules() != nullptr && rules.plan_rules()->why_illegal(entrant.plan).empty();
      if (!legal) database.fail_as_damaged("a plan is not legal");
    }
    entrants.push_back(std::move(entrant));
  }
  return entrants;
}

void write_draws(const Database& database, const Tournament& tournament) {
  database.execute("DELETE FROM draws");
  Statement insert = database.prepare("INSERT INTO draws VALUES (?,?,?)");
  const std::vector<std::uint64_t>& further = tournament.further_draws;
  for (const auto& [draw, rules] : tournament.drawn_rules) {
    const std::int64_t place = std::ranges::find(further, draw) - further.begin();
    insert.with(draw, rules->json(), place < std::ssize(further) ? std::optional(place) : std::nullopt).run();
  }
}

std::shared_ptr<const Rules> parse_rules(const Game& game, const std::string& json, std::uint64_t seed) {
  return game.read_rules(config::parse_yaml(json, {"rules", {}}), seed);
}

void load_draws(const Database& database, Tournament& tournament) {
  for (Statement row = database.prepare("SELECT draw, rules, further FROM draws ORDER BY further");
       row.next();) {
    const auto draw = static_cast<std::uint64_t>(row.integer(0));
    tournament.drawn_rules[draw] = parse_rules(*tournament.game, row.text(1), draw);
    if (!row.is_null(2)) tournament.further_draws.push_back(draw);
  }
}

}  // namespace

void renumber_games(const Database& database, std::int64_t before, std::int64_t after) {
  // By way of negative ids, so that no two meet.
  for (const auto& [table, id] : {std::pair("games", "id"),
                                  {"move_times", "game"},
                                  {"faults", "game"},
                                  {"fault_lines", "game"},
                                  {"output", "game"}}) {
    database.execute(
        fmt::format("UPDATE {0} SET {1} = ({1} - 1) / {2} * {3} - {1} WHERE {1} > {2}; UPDATE {0} SET {1} = "
                    "-{1} WHERE {1} < 0",
                    table, id, before, before - after));
  }
}

void write_tournament(const Database& database, const Tournament& tournament) {
  database.execute("DELETE FROM run; DELETE FROM entrants; DELETE FROM rejected");
  database.prepare("INSERT INTO run VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")
      .with(tournament.title, tournament.game->id(), tournament.seed, tournament.repeat,
            tournament.games_per_pairing(), tournament.rules->json(), tournament.limits.json(),
            tournament.is_gauntlet(), tournament.shard.index, tournament.shard.count,
            tournament.format->name(), tournament.rounds, tournament.started_in.string(),
            tournament.has_common_seeds, tournament.ends_when_decided, tournament.lots,
            tournament.gives_lowest_the_bye, tournament.random_moves, tournament.has_own_title,
            rank_by_names[static_cast<std::size_t>(tournament.rank_by)],
            tournament.format == tables_format ? std::optional(Json(tournament.tables).dump()) : std::nullopt)
      .run();
  write_draws(database, tournament);
  write_entrants(database, tournament.entrants);
  Statement rejected = database.prepare("INSERT INTO rejected VALUES (?,?,?)");
  for (const RejectedRow& row : tournament.rejected) rejected.with(row.file, row.line, row.reason).run();
}

const Game& load_game_of(const Database& database) {
  Statement run = database.prepare("SELECT game FROM run");
  if (!run.next()) database.fail_as_damaged("it describes no run");
  if (const Game* game = find_game(run.text(0))) return *game;
  const fs::path copy = database.file().parent_path() / run.text(0);
  std::error_code absent;
  const bool has_copy = run.text(0).find('/') == std::string::npos && fs::is_directory(copy, absent);
  throw InputError(
      database.file().string() + ": this run " + explain_missing_game(run.text(0)) +
      (has_copy ? ".\nIf you trust this run, its own copy of the game is " + copy.string() : ""));
}

Tournament load_tournament(const Database& database) {
  Statement run = database.prepare(
      "SELECT title, game, seed, repeat, rules, limits, gauntlet, shard_index, shard_count, format, rounds, "
      "started_in, common_seeds, until_decided, lots, lowest_bye, random_moves, own_title, rank_by, tables "
      "FROM run");
  if (!run.next()) database.fail_as_damaged("it describes no run");
  Tournament tournament{run.text(0), &load_game_of(database)};
  tournament.seed = static_cast<std::uint64_t>(run.integer(2));
  tournament.repeat = static_cast<int>(run.integer(3));
  if (run.integer(6) != 0) tournament.format = gauntlet_format;
  for (const TournamentFormat* format : {swiss_format, knockout_format, ladder_format, tables_format}) {
    if (run.text(9) == format->name()) tournament.format = format;
  }
  tournament.rounds = static_cast<int>(std::clamp<std::int64_t>(run.integer(10), 1, most_rounds));
  tournament.started_in = run.text(11);
  tournament.has_common_seeds = run.integer(12) != 0;
  tournament.ends_when_decided = run.integer(13) != 0;
  if (!run.is_null(14)) tournament.lots = run.integer(14);
  tournament.gives_lowest_the_bye = run.integer(15) != 0;
  tournament.shard = {static_cast<int>(run.integer(7)), static_cast<int>(run.integer(8))};
  if (tournament.repeat < 1 || tournament.shard.index < 1 ||
      tournament.shard.index > tournament.shard.count) {
    database.fail_as_damaged("its repeat or shard is impossible");
  }
  try {
    tournament.rules = parse_rules(*tournament.game, run.text(4), tournament.seed);
    load_draws(database, tournament);
  } catch (const InputError& error) {
    database.fail_as_damaged(error.what());
  }
  tournament.limits = parse_limits(database, run.text(5));
  tournament.random_moves = static_cast<int>(std::clamp<std::int64_t>(run.integer(16), 0, most_random_moves));
  tournament.has_own_title = run.integer(17) != 0;
  tournament.entrants = load_entrants(database, *tournament.rules);
  tournament.rank_by = run.text(18) == "points" ? RankBy::points : RankBy::wins;
  if (tournament.format == tables_format || tournament.sides() != 2) {
    auto tables = columns::read_tables(run.text(19), tournament.sides(), tournament.entrants.size());
    if (!tables || tournament.format != tables_format) database.fail_as_damaged("its tables cannot be read");
    tournament.tables = *std::move(tables);
  }
  for (Statement row = database.prepare("SELECT file, line, reason FROM rejected ORDER BY rowid");
       row.next();) {
    tournament.rejected.push_back({row.text(0), row.integer(1), row.text(2)});
  }
  return tournament;
}

void record_sitting(const Database& database, const Protections& protections) {
  database.prepare("INSERT INTO sittings VALUES (strftime('%Y-%m-%dT%H:%M:%SZ'),?,?,?,?,?,?)")
      .with(installation::version(), protections.wanted, protections.seccomp, protections.landlock,
            protections.separate_user, protections.fair_clock)
      .run();
}

Protections load_protections(const Database& database) {
  Statement row = database.prepare(
      "SELECT min(sandbox), min(seccomp), min(landlock), min(separate_user), min(fair_clock) FROM sittings");
  row.next();
  return {row.integer(0) != 0, row.integer(1) != 0, row.integer(2) != 0, row.integer(3) != 0,
          row.integer(4) != 0};
}

}  // namespace arena
