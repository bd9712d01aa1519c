#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "referee/record.hpp"

namespace arena {

// One question to a player. Each game numbers its own methods.
struct Call {
  int method = 0;
  Message arguments;
  std::size_t number = 0;  // among its side's calls in the game, from 1, if a Table made it
};

// Whoever sits on one side of a game: a bot's process, a fixed plan, a script or a person.
// Each game is one begin_game, some calls and, unless the seat faulted, one end_game.
class Seat {
 public:
  virtual ~Seat() = default;

  virtual void begin_game(const Message& /*opening*/, std::uint64_t /*seed*/) {}
  virtual std::optional<Fault> call(const Call& call, Message& answer) = 0;
  virtual std::optional<Fault> end_game() { return std::nullopt; }
  virtual Duration last_call_time() const { return {}; }

  // The referee refused the last answer. The seat may add what it knows to the fault.
  virtual void dismiss(Fault& /*fault*/) {}

  // The next move for a side that has faulted, if it is on record. Otherwise the table draws one.
  virtual std::optional<Message> recorded_stand_in() { return std::nullopt; }
};

// A seat that answers with a function, and never faults by itself.
class FunctionSeat : public Seat {
 public:
  explicit FunctionSeat(std::function<Message(const Call&)> answer) : answer_(std::move(answer)) {}

  std::optional<Fault> call(const Call& call, Message& answer) override {
    answer = answer_(call);
    return std::nullopt;
  }

 private:
  std::function<Message(const Call&)> answer_;
};

}  // namespace arena
