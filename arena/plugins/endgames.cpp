#include "plugins/endgames.hpp"

#include <algorithm>
#include <arena/random.hpp>
#include <deque>

#include "plugins/tablebase.hpp"

namespace arena::plugin {
namespace {

// A random move, and if possible one after which neither side can end the game at once. That makes games
// long.
Position after_a_quiet_move(const GameLibrary& game, const Position& now, Random& random) {
  const std::vector<Message> moves = game.call(game.moves, {now.value});
  const std::size_t first = random() % moves.size();
  Position best{.is_over = true};
  for (std::size_t tried = 0; tried < moves.size(); ++tried) {
    Position next = game.position_after(now, moves[(first + tried) % moves.size()]);
    const auto ends_it = [&](const Message& reply) { return game.position_after(next, reply).is_over; };
    if (!next.is_over && std::ranges::none_of(game.call(game.moves, {next.value}), ends_it)) return next;
    if (best.is_over) best = std::move(next);
  }
  return best;
}

}  // namespace

std::vector<Message> sample_endgames(const GameLibrary& game, const std::vector<Message>& openings, int value,
                                     std::size_t count, std::uint64_t seed) {
  constexpr std::size_t longest_endgame = 100;
  Random random(seed);
  std::vector<Message> endgames;
  std::int64_t moves_left = 1'500'000;
  for (std::size_t tries = 0; tries < 20 * count && endgames.size() < count && moves_left > 0; ++tries) {
    std::deque<Position> line{game.position_of(openings[random() % openings.size()])};
    while (!line.front().is_over && --moves_left > 0) {
      line.push_front(after_a_quiet_move(game, line.front(), random));
      if (line.size() > longest_endgame) line.pop_back();
    }
    Listing small(game, 1000);
    Tablebase values(game);
    const Message* earliest = nullptr;
    for (auto position = line.begin(); position != line.end() && small.has_room_for(*position); ++position) {
      if (!position->is_over && values.value(*position) == value) earliest = &position->value;
    }
    if (earliest != nullptr && std::ranges::find(endgames, *earliest) == endgames.end())
      endgames.push_back(*earliest);
  }
  return endgames;
}

}  // namespace arena::plugin
