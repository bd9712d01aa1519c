#include "players/process/forecast.hpp"

#include "referee/table.hpp"

namespace arena {
namespace {

// Two of these share the turns, and give their answers in order. A fault ends the game where they run out.
struct RehearsalSeat : Seat {
  RehearsalSeat(std::span<const Turn>& shared_turns, Forecast* noted_calls)
      : turns(shared_turns), noted(noted_calls) {}

  std::optional<Fault> call(const Call& call, Message& answer) override {
    const bool goes_on = !turns.empty() && turns[0].answer.texts.empty() && call.arguments.texts.empty();
    if (goes_on) answer = turns[0].answer;
    if (noted != nullptr && call.arguments.texts.empty())
      noted->push_back({call, goes_on ? answer : Message()});
    turns = goes_on ? turns.subspan(1) : std::span<const Turn>();
    return goes_on ? std::nullopt : std::optional(Fault{.call = "the end"});
  }

  std::span<const Turn>& turns;
  Forecast* noted;
};

}  // namespace

Forecast forecast_of(const Game& game, const Setup& setup, const std::vector<Turn>& turns) {
  Forecast forecast;
  std::span<const Turn> left = turns;
  RehearsalSeat bot(left, &forecast);
  RehearsalSeat opponent(left, nullptr);
  play_game(game, setup, {{&bot, &opponent}});
  return forecast;
}

}  // namespace arena
