#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "referee/seat.hpp"

namespace arena::test {

// Gives its answers in order, and crashes when it has no more. It remembers what it was asked.
class ScriptedSeat : public Seat {
 public:
  explicit ScriptedSeat(std::vector<Message> answers) : answers_(std::move(answers)) {}

  // One number an answer.
  static ScriptedSeat saying(const std::vector<int>& numbers) {
    std::vector<Message> answers;
    answers.reserve(numbers.size());
    for (const int number : numbers) answers.push_back({{number}, {}});
    return ScriptedSeat(answers);
  }

  void begin_game(const Message& opening, std::uint64_t /*seed*/) override { openings.push_back(opening); }
  std::optional<Fault> call(const Call& call, Message& answer) override {
    calls.push_back(call);
    if (calls.size() > answers_.size()) return Fault{FaultKind::crash, "crashed."};
    answer = answers_[calls.size() - 1];
    return std::nullopt;
  }
  std::optional<Fault> end_game() override { return at_the_end; }

  std::vector<Message> openings;
  std::vector<Call> calls;
  std::optional<Fault> at_the_end;

 private:
  std::vector<Message> answers_;
};

}  // namespace arena::test
