#include "tournament/store/queries.hpp"

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "tournament/store/columns.hpp"

namespace arena {

void hold_snapshot(const Database& database) { database.execute("BEGIN"); }

std::pair<std::int64_t, std::int64_t> game_id_range(const Database& database) {
  return {database.single_integer("SELECT min(id) FROM games"),
          database.single_integer("SELECT max(id) FROM games")};
}

void for_each_fault(const Database& database, const Tournament& tournament,
                    std::optional<std::size_t> entrant, const FaultVisitor& visit) {
  Statement row = database.prepare(
      "SELECT pairing, side, kind, game FROM faults CROSS JOIN counted_pairings ON id = pairing "
      "WHERE entrant = coalesce(?, entrant)");
  for (row.with(entrant); row.next();) {
    check_interrupt();
    const auto pairing = find_pairing(tournament, row.integer(0));
    const auto kind = fault_kind_named(row.text(2));
    if (!pairing || !kind) database.fail_as_damaged("a fault cannot be read");
    visit(*pairing, read_side(database, tournament, row, 1), *kind, row.integer(3));
  }
}

FaultyGame load_faulty_game(const Database& database, const Tournament& tournament, std::size_t entrant,
                            std::int64_t id) {
  const std::optional<StoredGame> game = load_game(database, tournament, id);
  for (Side side = 0; game && side < game->record.sides(); ++side) {
    const std::optional<Fault>& fault = game->record.faults[side];
    if (fault && game->pairing.entrants[side] == entrant && !tournament.entrants[entrant].is_plan())
      return {*game, side, *fault};
  }
  database.fail_as_damaged("a fault has no game");
}

std::string replay_command(const Tournament& tournament, const StoredGame& game, Side side) {
  const Entrant& entrant = tournament.entrants[game.pairing.entrants[side]];
  if (entrant.is_plan() || entrant.entry->source.empty()) return "";
  // As it was typed, unless that was in another folder, where it still is.
  const std::string whole = tournament.started_in / entrant.entry->source;
  std::error_code absent;
  const bool is_elsewhere =
      tournament.started_in != fs::current_path() && fs::exists(split_variant(whole).first, absent);
  return replay_command(is_elsewhere ? whole : entrant.entry->source, case_of(tournament, game, side));
}

GameSummaries::GameSummaries(const Database& database, const Tournament& tournament)
    : database_(database),
      tournament_(tournament),
      results_(
          database,
          "SELECT result, scores FROM games WHERE pairing = ?1 AND id >= ?2 AND id < ?2 + ?3 ORDER BY id"),
      faulty_(database, "SELECT game - ?1, side FROM faults WHERE game >= ?1 AND game < ?1 + ?2"),
      moves_(database,
             "SELECT length(moves), setup || substr(moves, 1, ?2), "
             "EXISTS (SELECT 1 FROM faults WHERE game = ?1) OR "
             "EXISTS (SELECT 1 FROM move_times WHERE game = ?1) OR "
             "EXISTS (SELECT 1 FROM output WHERE game >= ?1 AND game < ?3) FROM games "
             "WHERE pairing = ?4 AND id = ?1") {}

std::vector<GameRecord> GameSummaries::endings(std::int64_t first_id, std::int64_t count) {
  const std::size_t sides = tournament_.sides();
  std::vector<GameRecord> found(static_cast<std::size_t>(count),
                                {.faults = Faults(sides), .rank_by = tournament_.rank_by});
  results_.with((first_id - 1) / tournament_.games_per_pairing(), first_id, count);
  for (GameRecord& ending : found) {
    auto scores =
        results_.next() ? columns::read_scores(results_.text(0), results_.text(1), sides) : std::nullopt;
    if (!scores) database_.fail_as_damaged("a game cannot be read");
    ending.scores = *std::move(scores);
  }
  for (faulty_.with(first_id, count); faulty_.next();)
    found[static_cast<std::size_t>(faulty_.integer(0))]
        .faults[read_side(database_, tournament_, faulty_, 1)]
        .emplace();
  return found;
}

GameSummaries::Moves GameSummaries::moves(std::int64_t id, std::int64_t most_bytes) {
  const std::int64_t games = tournament_.games_per_pairing();
  const std::int64_t pairing = (id - 1) / games;
  if (!moves_.with(id, most_bytes, (pairing + 1) * games + 1, pairing).next())
    database_.fail_as_damaged("a pairing lacks one of its games");
  return {moves_.integer(0), moves_.text(1), moves_.integer(2) == 0};
}

}  // namespace arena
