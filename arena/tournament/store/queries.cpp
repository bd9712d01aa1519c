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

void for_each_fault(const Database& database, const Tournament& tournament, const FaultVisitor& visit) {
  Statement row = database.prepare(
      "SELECT pairing, side != 0, kind, game FROM faults JOIN counted_pairings ON id = pairing");
  while (row.next()) {
    check_interrupt();
    const auto pairing = find_pairing(tournament, row.integer(0));
    const auto kind = fault_kind_named(row.text(2));
    if (!pairing || !kind) database.fail_as_damaged("a fault cannot be read");
    visit(*pairing, static_cast<Side>(row.integer(1)), *kind, row.integer(3));
  }
}

FaultyGame load_faulty_game(const Database& database, const Tournament& tournament, std::size_t entrant,
                            std::int64_t id) {
  const std::optional<StoredGame> game = load_game(database, tournament, id);
  const Side side = game && game->pairing.entrants[0] == entrant ? 0 : 1;
  if (!game || !game->record.faults[side] || tournament.entrants[entrant].is_plan())
    database.fail_as_damaged("a fault has no game");
  return {*game, side, *game->record.faults[side]};
}

std::string replay_command(const Tournament& tournament, const StoredGame& game, Side side) {
  const Entrant& entrant = tournament.entrants[game.pairing.entrants[side]];
  return entrant.is_plan() ? "" : replay_command(entrant.entry->source, case_of(tournament, game, side));
}

GameSummaries::GameSummaries(const Database& database)
    : database_(database),
      outcome_(database,
               "SELECT result, EXISTS (SELECT 1 FROM faults WHERE game = ?1) FROM games WHERE id = ?1"),
      moves_(database,
             "SELECT length(moves), setup || substr(moves, 1, ?2), "
             "EXISTS (SELECT 1 FROM faults WHERE game = ?1) OR EXISTS (SELECT 1 FROM output WHERE game = ?1) "
             "FROM games WHERE id = ?1") {}

GameSummaries::Outcome GameSummaries::outcome(std::int64_t id) {
  const auto& names = columns::result_names;
  const auto* const name =
      std::find(names.begin(), names.end(), outcome_.with(id).next() ? outcome_.text(0) : "");
  if (name == names.end()) database_.fail_as_damaged("a game cannot be read");
  return {static_cast<Result>(name - names.begin()), outcome_.integer(1) != 0};
}

GameSummaries::Moves GameSummaries::moves(std::int64_t id, std::int64_t most_bytes) {
  if (!moves_.with(id, most_bytes).next()) database_.fail_as_damaged("a pairing lacks one of its games");
  return {moves_.integer(0), moves_.text(1), moves_.integer(2) == 0};
}

}  // namespace arena
