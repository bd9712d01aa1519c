#include "tournament/store/run_reader.hpp"

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "tournament/plans.hpp"
#include "tournament/store/columns.hpp"

namespace arena {
namespace {

Draw read_draw(const Database& database, const Tournament& tournament, const Statement& row, int column) {
  if (row.is_null(column)) return {};
  const auto draw = static_cast<std::uint64_t>(row.integer(column));
  if (!tournament.drawn_rules.contains(draw)) database.fail_as_damaged("a pairing's draw is missing");
  return draw;
}

void read_duel(const Statement& row, std::int64_t games, PairingResult& result) {
  for (const Side side : {0U, 1U}) {
    const int column = side == 0 ? 3 : 7;
    SideResult& one = result.sides[side];
    one.tally = {row.integer(column), games - row.integer(column) - row.integer(1), row.integer(1)};
    one.call_times = {row.integer(column + 1), Duration(row.integer(column + 2)),
                      Duration(row.integer(column + 3))};
    one.half_points_against[other(side)] = one.tally.half_points();
  }
}

}  // namespace

void for_each_pairing(const Database& database, const Tournament& tournament,
                      const std::function<void(const PairingResult&)>& visit) {
  Statement row = database.prepare(
      "SELECT id, ties, evidence, first_wins, first_calls, first_total_ns, first_slowest_ns, "
      "second_wins, second_calls, second_total_ns, second_slowest_ns, draw, predictable, sides "
      "FROM counted_pairings ORDER BY id");
  while (row.next()) {
    check_interrupt();
    const std::optional<Pairing> pairing = find_pairing(tournament, row.integer(0));
    if (!pairing) database.fail_as_damaged("a pairing has no entrants");
    PairingResult result(*pairing);
    result.pairing.draw = read_draw(database, tournament, row, 11);
    result.evidence = row.integer(2);
    result.was_predictable = row.integer(12) != 0;
    if (tournament.is_duel_by_wins()) {
      read_duel(row, tournament.games_per_pairing(), result);
    } else if (!columns::read_sides(row.text(13), tournament.games_per_pairing(), result)) {
      database.fail_as_damaged("a pairing cannot be read");
    }
    visit(result);
  }
}

Side read_side(const Database& database, const Tournament& tournament, const Statement& row, int column) {
  const auto side = static_cast<Side>(row.integer(column));
  if (side >= tournament.sides()) database.fail_as_damaged("it names a side that the game does not have");
  return side;
}

std::vector<PairingScore> load_scores(const Database& database) {
  std::vector<PairingScore> finished;
  Statement row =
      database.prepare("SELECT id, 2 * first_wins + ties, 2 * second_wins + ties FROM pairings ORDER BY id");
  while (row.next()) finished.push_back({row.integer(0), {row.integer(1), row.integer(2)}});
  return finished;
}

GameLoader::GameLoader(const Database& database, const Tournament& tournament)
    : database_(database),
      tournament_(tournament),
      game_(database,
            "SELECT result, moves, draw, scores FROM games JOIN pairings ON pairings.id = pairing "
            "WHERE pairing = ? AND games.id = ?"),
      times_(database, "SELECT microseconds FROM move_times WHERE game = ?"),
      faults_(database, "SELECT side, kind, cause, call, output, earlier_games FROM faults WHERE game = ?"),
      output_(database,
              "SELECT side, call, text, follows_gap FROM output WHERE game = ? ORDER BY side, piece"),
      later_output_(database,
                    "SELECT follows_gap FROM output WHERE game > ? AND game < ? AND side = ? ORDER BY game, "
                    "piece LIMIT 1"),
      line_(database, "SELECT place, code FROM fault_lines WHERE game = ? AND side = ?") {}

std::optional<StoredGame> GameLoader::load(std::int64_t id) {
  const auto pairing =
      id < 1 ? std::nullopt : find_pairing(tournament_, (id - 1) / tournament_.games_per_pairing());
  if (!pairing) return std::nullopt;
  StoredGame game{id, *pairing, (id - 1) % tournament_.games_per_pairing()};
  const std::size_t sides = tournament_.sides();
  game.output.resize(sides);
  game.output_was_cut.resize(sides);
  game.setup = tournament_.setup(game.pairing, game.index);
  if (auto record = play_plans(tournament_, *pairing, game.setup)) {
    game.record = *std::move(record);
    return game;
  }
  if (!game_.with(pairing->id, id).next()) return std::nullopt;
  game.pairing.draw = read_draw(database_, tournament_, game_, 2);
  if (game.pairing.draw) game.setup = tournament_.setup(game.pairing, game.index);
  auto scores = columns::read_scores(game_.text(0), game_.text(3), sides);
  auto turns = columns::read_turns(game_.text(1), sides);
  if (!turns || !scores) database_.fail_as_damaged("a game cannot be read");
  game.record = {*std::move(turns), Faults(sides), *std::move(scores), tournament_.rank_by};
  if (times_.with(id).next() && !columns::read_times(times_.text(0), game.record.turns))
    database_.fail_as_damaged("a game's times cannot be read");
  add_faults(game);
  add_output(game);
  return game;
}

void GameLoader::add_faults(StoredGame& game) {
  for (faults_.with(game.id); faults_.next();) {
    const auto side = read_side(database_, tournament_, faults_, 0);
    const auto kind = fault_kind_named(faults_.text(1));
    if (!kind) database_.fail_as_damaged("a fault is of no known kind");
    // Why a bot never played is stored once, with the entrant.
    const Fault* standing = tournament_.entrants[game.pairing.entrants[side]].standing_fault();
    Fault& fault =
        game.record.faults[side].emplace(standing != nullptr ? *standing
                                                             : Fault{*kind, faults_.text(2), faults_.text(3),
                                                                     faults_.text(4), faults_.integer(5)});
    if (line_.with(game.id, side).next()) fault.trace = {{line_.text(0), line_.text(1)}};
  }
}

void GameLoader::add_output(StoredGame& game) {
  for (output_.with(game.id); output_.next();)
    game.output[read_side(database_, tournament_, output_, 0)].push_back(
        {game.index, output_.integer(1), output_.text(2), output_.integer(3) != 0});
  for (Side side = 0; side < game.output.size(); ++side) {
    later_output_.with(game.id, game_id(tournament_, game.pairing.id + 1, 0), side);
    game.output_was_cut[side] = (later_output_.next() && later_output_.integer(0) != 0) ||
                                std::ranges::any_of(game.output[side], &OutputPiece::follows_gap);
  }
}

Case case_of(const Tournament& tournament, const StoredGame& game, Side side) {
  return case_of(*tournament.game, game.setup, game.record, side,
                 seat_seed(tournament, game.pairing, side, game.index),
                 tournament.limits_of(game.pairing.entrants[side]));
}

}  // namespace arena
