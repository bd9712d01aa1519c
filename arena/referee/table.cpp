#include "referee/table.hpp"

#include <arena/random.hpp>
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
    : game_(game),
      setup_(setup),
      seating_(seating),
      listener_(listener),
      record_{.faults = seating.forfeits, .rank_by = seating.rank_by.value_or(game.traits().rank_by)},
      chairs_(game.sides_in(setup)) {
  record_.faults.resize(chairs_.size());
  record_.turns.reserve(16);
}

bool Table::is_ended_by_faults() const {
  if (!record_.goes_on_after_faults()) return record_.has_fault();
  return std::ranges::all_of(record_.faults,
                             [](const std::optional<Fault>& fault) { return fault.has_value(); });
}

void Table::begin(const Message& opening) {
  has_begun_ = true;
  for (Side side = 0; side < sides(); ++side) {
    if (!record_.faults[side]) seating_.seat(side).begin_game(opening, seating_.seed(side));
  }
}

bool Table::gets_legal_answer(Side side) {
  ++chairs_[side].call.number;
  chairs_[side].move = record_.turns.size() + 1;
  if (!record_.faults[side]) ask_seat(side);
  if (!record_.faults[side]) return true;
  if (is_ended_by_faults()) return false;
  stand_in_for(side);
  return true;
}

void Table::ask_seat(Side side) {
  Seat& seat = seating_.seat(side);
  Chair& chair = chairs_[side];
  std::optional<Fault>& fault = record_.faults[side];
  fault = seat.call(chair.call, chair.answer);
  if (!fault) {
    std::string objection = game_.why_illegal(setup_, chair.call, chair.answer);
    chair.time = seat.last_call_time();
    if (objection.empty() || (!record_.goes_on_after_faults() && is_worth_recording(chair.answer, setup_)))
      record_.turns.push_back({side, chair.answer, chair.time});
    if (!objection.empty()) {
      fault = Fault{FaultKind::illegal_move, std::move(objection)};
      seat.dismiss(*fault);
    }
  }
  if (fault && fault->call.empty()) fault->call = game_.describe_call(setup_, chair.call);
}

void Table::stand_in_for(Side side) {
  Chair& chair = chairs_[side];
  if (!chair.is_fault_told) {
    announce_fault(side);
    remark([] { return "Random moves take its place, and it comes last."; });
  }
  Random chance(Random(seating_.seed(side) + chair.call.number)());
  std::optional<Message> recorded = seating_.seat(side).recorded_stand_in();
  chair.answer = recorded ? *std::move(recorded) : game_.random_answer(setup_, chair.call, chance);
  chair.time = {};
  record_.turns.push_back({side, chair.answer, {}, true});
}

void Table::announce(Step step) {
  step.board = std::exchange(board_, {});
  if (step.side) {
    Chair& chair = chairs_[*step.side];
    step.call = std::max<std::size_t>(chair.call.number, 1) - 1;
    // Of several sentences about one answer, the first has it.
    if (std::exchange(chair.calls_told, chair.call.number) != chair.call.number &&
        (!record_.faults[*step.side] || !is_ended_by_faults())) {
      step.exchange = {chair.call, chair.answer};
      step.time = chair.time;
      step.move = chair.move;
    }
  }
  listener_(step);
}

void Table::announce_fault(Side side) {
  Chair& chair = chairs_[side];
  if (std::exchange(chair.is_fault_told, true) || !listener_) return;
  listener_({.side = side,
             .call = std::max<std::size_t>(chair.call.number, 1) - 1,
             .text = record_.faults[side].value().cause,
             .is_fault = true,
             .move = chair.move});
}

GameRecord Table::close(Scores scores) {
  Faults& faults = record_.faults;
  for (Side side = 0; side < sides(); ++side) {
    if (!faults[side] && has_begun_) {
      ++chairs_[side].call.number;
      chairs_[side].move = 0;
      faults[side] = seating_.seat(side).end_game();
    }
    if (faults[side]) announce_fault(side);
  }
  record_.scores = std::move(scores);
  record_.scores.resize(sides());
  if (record_.goes_on_after_faults()) {
    for (Side side = 0; side < sides(); ++side) {
      if (faults[side]) record_.scores[side] = game_.traits().worst_score;
    }
  } else if (record_.has_fault()) {
    record_.scores = scores_of(record_.result());
  }
  return std::move(record_);
}

GameRecord play_game(const Game& game, const Setup& setup, const Seating& seating, const Listener& listener) {
  Table table(game, setup, seating, listener);
  return table.close(table.is_ended_by_faults() ? Scores() : game.referee(setup, table));
}

}  // namespace arena
