#include "output/replay/reproduction.hpp"

#include <algorithm>

namespace arena {
namespace {

Reproduction play_case(const Game& game, const Case& one_case, Seat& bot, std::int64_t number) {
  FunctionSeat opponent = opponent_of(game, one_case);
  Seating seating{.seats = std::vector<Seat*>(most_sides, &opponent),
                  .seeds = std::vector<std::uint64_t>(most_sides),
                  .rank_by = one_case.rank_by};
  seating.seats[one_case.side] = &bot;
  seating.seeds[one_case.side] = one_case.seed;
  Reproduction played{.setup = one_case.setup, .number = number};
  played.record = play_game(
      game, one_case.setup, seating,
      marking_mistakes(game, one_case.setup, [&](const Step& step) { played.steps.push_back(step); }));
  played.went_wrong = std::any_of(played.steps.begin(), played.steps.end(), [&](const Step& step) {
    return step.side == one_case.side && (step.is_fault || !step.mistake.empty());
  });
  return played;
}

}  // namespace

Reproduction reproduce(const Game& game, const Case& one_case, Seat& bot,
                       const std::function<void(std::int64_t)>& before_game) {
  const auto play = [&](const Case& next, std::int64_t number) {
    if (before_game) before_game(number);
    return play_case(game, next, bot, number);
  };
  Reproduction first = play(one_case, 0);
  if (first.shows(one_case) || one_case.earlier_games <= 0) return first;

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  const std::shared_ptr<const Rules> usual = game.read_rules({}, 0);
  for (std::int64_t played = 0;
       played <= one_case.earlier_games && std::chrono::steady_clock::now() < deadline; played += 2) {
    Case another{one_case.game, usual->setup(static_cast<std::size_t>(played / 2) % usual->setup_count()),
                 one_case.side};
    another.rank_by = one_case.rank_by;
    if (another.side >= usual->sides()) another.setup = one_case.setup;
    Reproduction again = play(another, played + 1);
    if (!again.shows(one_case)) again = play(one_case, played + 2);
    if (again.shows(one_case)) return again;
  }
  return first;
}

}  // namespace arena
