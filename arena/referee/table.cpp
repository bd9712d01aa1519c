#include "referee/table.hpp"
#include <algorithm>
#include <utility>

namespace arena {

namespace {

// An illegal answer may fill a whole frame in every game. Of one that long, the fault's words say enough.
bool is_worth_recording(const Message& illegal, const Setup& setup) {
  std::size_t size = illegal.numbers.size();
  for (const std::string& text : illegal.texts) size += text.size() + 1;
  return size <= 256 + setup.numbers.size();
}

}  // namespace

Table::Table(const Game& game, const Setup& setup, const Seating& seating, const Listener& listener)
    : game_(game), setup_(setup), seating_(seating), listener_(listener) {
  record_.turns.reserve(16);
}

bool Table::gets_legal_answer(Side side) {
  Seat& seat = *seating_.seats[side];
  auto& [call, answer] = last_[side];
  std::optional<Fault>& fault = record_.faults[side];
  call.number = ++calls_[side];
  fault = seat.call(call, answer);
  if (!fault) {
    std::string objection = game_.why_illegal(setup_, call, answer);
    times_[side] = seat.last_call_time();
    if (objection.empty() || is_worth_recording(answer, setup_))
      record_.turns.push_back({side, answer, times_[side]});
    if (!objection.empty()) {
      fault = Fault{FaultKind::illegal_move, std::move(objection)};
      seat.dismiss(*fault);
    }
  }
  if (fault) {
    if (fault->call.empty()) fault->call = game_.describe_call(setup_, call);
    return false;
  }
  return true;
}

void Table::announce(Step step) {
  step.board = std::exchange(board_, {});
  if (step.side) {
    const Side side = *step.side;
    step.call = std::max<std::size_t>(calls_[side], 1) - 1;
    // Of several sentences about one answer, the first has it.
    if (std::exchange(calls_told_[side], calls_[side]) != calls_[side] && !record_.faults[side]) {
      step.exchange = last_[side];
      step.time = times_[side];
    }
  }
  listener_(step);
}

GameRecord Table::close(Result result) {
  auto& faults = record_.faults;
  for (const Side side : {0U, 1U}) {
    if (!faults[side]) {
      ++calls_[side];
      faults[side] = seating_.seats[side]->end_game();
    }
    if (faults[side] && listener_) listener_({side, calls_[side] - 1, faults[side]->cause, {}, true});
  }
  record_.result = faults[0] || faults[1] ? result_of_faults(record_) : result;
  return std::move(record_);
}

GameRecord play_game(const Game& game, const Setup& setup, const Seating& seating, const Listener& listener) {
  Table table(game, setup, seating, listener);
  return table.close(game.referee(setup, table));
}

}  // namespace arena
