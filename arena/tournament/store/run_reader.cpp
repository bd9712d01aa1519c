#include "tournament/store/run_reader.hpp"

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "tournament/plans.hpp"
#include "tournament/store/columns.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

void load_faults_and_output(const Database& database, const Tournament& tournament, StoredGame& game) {
  Statement fault = database.prepare(
      "SELECT side != 0, kind, cause, call, output, earlier_games FROM faults WHERE game = ?");
  for (fault.with(game.id); fault.next();) {
    const auto side = static_cast<Side>(fault.integer(0));
    const auto kind = fault_kind_named(fault.text(1));
    if (!kind) database.fail_as_damaged("a fault is of no known kind");
    // Why a bot never played is stored once, with the entrant.
    const Fault* standing = tournament.entrants[game.pairing.entrants[side]].standing_fault();
    game.record.faults[side] =
        standing != nullptr ? *standing
                            : Fault{*kind, fault.text(2), fault.text(3), fault.text(4), fault.integer(5)};
    if (!has_fault_lines(database)) continue;
    Statement line = database.prepare("SELECT place, code FROM fault_lines WHERE game = ? AND side = ?");
    if (line.with(game.id, side).next()) game.record.faults[side]->trace = {{line.text(0), line.text(1)}};
  }
  Statement piece =
      database.prepare("SELECT side != 0, call, text FROM output WHERE game = ? ORDER BY side, piece");
  for (piece.with(game.id); piece.next();) {
    game.output[static_cast<Side>(piece.integer(0))].push_back({game.index, piece.integer(1), piece.text(2)});
  }
}

}  // namespace

void for_each_pairing(const Database& database, const Tournament& tournament,
                      const std::function<void(const PairingResult&)>& visit) {
  Statement row = database.prepare(
      "SELECT id, ties, evidence, first_wins, first_calls, first_total_ns, first_slowest_ns, "
      "second_wins, second_calls, second_total_ns, second_slowest_ns FROM counted_pairings ORDER BY id");
  while (row.next()) {
    check_interrupt();
    const std::optional<Pairing> pairing = find_pairing(tournament, row.integer(0));
    if (!pairing) database.fail_as_damaged("a pairing has no entrants");
    PairingResult result{.pairing = *pairing, .evidence = row.integer(2)};
    for (const Side side : {0U, 1U}) {
      const int column = side == 0 ? 3 : 7;
      const std::int64_t wins = row.integer(column);
      result.tallies[side] = {wins, tournament.games_per_pairing() - wins - row.integer(1), row.integer(1)};
      result.call_times[side] = {row.integer(column + 1), Duration(row.integer(column + 2)),
                                 Duration(row.integer(column + 3))};
    }
    visit(result);
  }
}

Schedule load_schedule(const Database& database, const Tournament& tournament) {
  std::vector<PairingScore> finished;
  Statement row =
      database.prepare("SELECT id, 2 * first_wins + ties, 2 * second_wins + ties FROM pairings ORDER BY id");
  while (row.next()) finished.push_back({row.integer(0), {row.integer(1), row.integer(2)}});
  return Schedule(tournament, std::move(finished));
}

std::optional<StoredGame> load_game(const Database& database, const Tournament& tournament, std::int64_t id) {
  const auto pairing =
      id < 1 ? std::nullopt : find_pairing(tournament, (id - 1) / tournament.games_per_pairing());
  if (!pairing) return std::nullopt;
  StoredGame game{id, *pairing, (id - 1) % tournament.games_per_pairing()};
  game.setup = tournament.setup(game.index);
  if (auto record = play_plans(tournament, *pairing, game.setup)) {
    game.record = *std::move(record);
    return game;
  }
  Statement row = database.prepare(
      "SELECT result, moves FROM games JOIN pairings ON pairings.id = pairing WHERE games.id = ?");
  if (!row.with(id).next()) return std::nullopt;
  const auto* const result =
      std::find(columns::result_names.begin(), columns::result_names.end(), row.text(0));
  auto turns = columns::read_turns(row.text(1));
  if (!turns || result == columns::result_names.end()) database.fail_as_damaged("a game cannot be read");
  game.record = {*std::move(turns), {}, static_cast<Result>(result - columns::result_names.begin())};
  load_faults_and_output(database, tournament, game);
  return game;
}

Case case_of(const Tournament& tournament, const StoredGame& game, Side side) {
  return case_of(*tournament.game, game.setup, game.record, side,
                 seat_seed(tournament, game.pairing, side, game.index), tournament.limits);
}

}  // namespace arena
