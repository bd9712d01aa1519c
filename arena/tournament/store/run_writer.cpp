#include "tournament/store/run_writer.hpp"

#include "tournament/store/columns.hpp"

namespace arena {

RunWriter::RunWriter(const Database& database, const Tournament& tournament)
    : database_(database),
      tournament_(tournament),
      insert_game_(database, "INSERT INTO games VALUES (?,?,?,?,?,?)"),
      insert_times_(database, "INSERT INTO move_times VALUES (?,?)"),
      insert_fault_(database, "INSERT INTO faults VALUES (?,?,?,?,?,?,?,?,?)"),
      insert_line_(database, "INSERT INTO fault_lines VALUES (?,?,?,?)"),
      insert_output_(database, "INSERT INTO output VALUES (?,?,?,?,?,?)"),
      insert_pairing_(database, "INSERT INTO pairings VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)") {}

// A failure may have rolled the batch back, games of unfinished pairings included, so nothing may follow one.
void RunWriter::in_batch(const std::function<void()>& step) {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  try {
    if (!std::exchange(batch_is_open_, true)) database_.execute("BEGIN");
    step();
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

void RunWriter::commit() {
  in_batch([&] {
    database_.execute("COMMIT");
    batch_is_open_ = false;
  });
  last_commit_ = std::chrono::steady_clock::now();
}

void RunWriter::commit_if_due() {
  if (std::chrono::steady_clock::now() - last_commit_ >= std::chrono::milliseconds(500)) commit();
}

void RunWriter::Draft::add(std::int64_t game_index, GameRecord& record) {
  const Tournament& tournament = writer_.tournament_;
  rows_.push_back(
      {game_id(tournament, pairing_.id, game_index), columns::write_result(record),
       columns::write_message(tournament.setup(pairing_, game_index)), columns::write_turns(record.turns),
       columns::write_times(record),
       tournament.is_duel_by_wins() ? std::nullopt : std::optional(columns::write_scores(record.scores)),
       record.has_fault() ? std::move(record.faults) : Faults()});
  bytes_ += sizeof(Row) + rows_.back().moves.size();
  if (bytes_ > 128 * kibibyte) writer_.in_batch([&] { write_rows(); });
}

void RunWriter::Draft::write_rows() {
  for (const Row& row : rows_) {
    writer_.insert_game_.with(row.id, pairing_.id, row.setup, row.result, row.moves, row.scores).run();
    if (!row.times.empty()) writer_.insert_times_.with(row.id, row.times).run();
    for (Side side = 0; side < row.faults.size(); ++side) {
      if (!row.faults[side]) continue;
      const Fault& fault = *row.faults[side];
      writer_.insert_fault_
          .with(row.id, side, pairing_.id, pairing_.entrants[side], name_of(fault.kind), fault.cause,
                fault.call, fault.output, fault.earlier_games)
          .run();
      if (!fault.trace.empty())
        writer_.insert_line_.with(row.id, side, fault.trace[0].place, fault.trace[0].code).run();
    }
  }
  rows_.clear();
  bytes_ = 0;
}

void RunWriter::Draft::finish(const PairingResult& result) {
  writer_.in_batch([&] {
    write_rows();
    for (Side side = 0; side < result.sides.size(); ++side) {
      std::int64_t number = 0;
      for (const OutputPiece& piece : result.sides[side].output) {
        writer_.insert_output_
            .with(game_id(writer_.tournament_, pairing_.id, piece.game), side, piece.call, number++,
                  piece.text, piece.follows_gap)
            .run();
      }
    }
    // Whoever plays alone is also the second, so that all that asks for both finds its pairing.
    const Side next = std::min<Side>(1, result.sides.size() - 1);
    const CallTimes& first = result.sides[0].call_times;
    const CallTimes& second = result.sides[next].call_times;
    writer_.insert_pairing_
        .with(pairing_.id, pairing_.entrants[0], pairing_.entrants[next], result.sides[0].tally.wins,
              result.sides[next].tally.wins, result.sides[0].tally.ties, result.evidence, first.calls,
              first.total.count(), first.slowest.count(), second.calls, second.total.count(),
              second.slowest.count(), pairing_.draw, result.was_predictable,
              writer_.tournament_.is_duel_by_wins() ? std::nullopt
                                                    : std::optional(columns::write_sides(result)))
        .run();
  });
}

}  // namespace arena
