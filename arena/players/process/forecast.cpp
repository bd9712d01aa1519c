#include <utility>

#include "players/process/bot_seat.hpp"
#include "referee/table.hpp"

namespace arena {
namespace {

// Two of these share the turns, and give their answers in order. A fault ends the game where they run out.
struct RehearsalSeat : Seat {
  RehearsalSeat(std::span<const Turn>& shared_turns, Forecast* noted_calls)
      : turns(shared_turns), noted(noted_calls) {}

  std::optional<Fault> call(const Call& call, Message& answer) override {
    const bool goes_on = !turns.empty() && turns[0].answer.texts.empty() && call.arguments.texts.empty();
    answer.numbers.clear();
    if (goes_on) answer.numbers = turns[0].answer.numbers;
    if (noted != nullptr && call.arguments.texts.empty()) {
      noted->push_back(call.method);
      for (const Message* part : {&call.arguments, &std::as_const(answer)}) {
        noted->push_back(static_cast<int>(part->numbers.size()));
        for (const int number : part->numbers) noted->push_back(number);
      }
    }
    turns = goes_on ? turns.subspan(1) : std::span<const Turn>();
    return goes_on ? std::nullopt : std::optional(Fault{.call = "the end"});
  }

  std::span<const Turn>& turns;
  Forecast* noted;
};

}  // namespace

Forecast forecast_of(const Game& game, const Setup& setup, const std::vector<Turn>& turns) {
  Forecast forecast;
  forecast.reserve(4 * turns.size());
  std::span<const Turn> left = turns;
  RehearsalSeat bot(left, &forecast);
  RehearsalSeat opponent(left, nullptr);
  play_game(game, setup, {{&bot, &opponent}});
  return forecast;
}

}  // namespace arena
