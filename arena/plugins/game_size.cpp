#include "plugins/game_size.hpp"

#include <arena/random.hpp>
#include <cmath>

#include "base/text/progress.hpp"
#include "exploration/turns.hpp"

namespace arena::plugin {
namespace {

// Gives the number of moves that there were.
std::size_t move_at_random(const GameLibrary& game, Position& position, Random& random) {
  const std::vector<Message> moves = game.call(game.moves, {position.value});
  position = game.position_after(position, moves.at(random() % moves.size()));
  return moves.size();
}

}  // namespace

bool Listing::add_all_from(const Position& root) {
  constexpr std::int64_t moves_per_position = 8;
  constexpr std::int64_t bytes_per_position = 128;
  constexpr std::int64_t listed_before_a_probe = 5000;
  QuietProgress progress("Counting the game's positions, at most", limit_);
  std::vector<Position> open;
  std::int64_t added = 0;
  const auto add = [&](Position position) {
    const auto [key, is_new] = keys_.insert(key_of(position.value));
    if (!is_new) return true;
    progress.advance();
    bytes_ += std::ssize(*key);
    if (!position.is_over) open.push_back(std::move(position));
    return ++added != listed_before_a_probe || !is_vast(game_, root);
  };
  for (add(root); !open.empty();) {
    const Position position = std::move(open.back());
    open.pop_back();
    for (const Message& move : game_.call(game_.moves, {position.value})) {
      if (!add(game_.position_after(position, move)) || std::ssize(keys_) > limit_ ||
          ++moves_ > limit_ * moves_per_position || bytes_ > limit_ * bytes_per_position)
        return false;
    }
  }
  return true;
}

// Where earlier questions fill the list, a new one is begun for a second try.
bool Listing::has_room_for(const Position& position) {
  for (bool had_all_the_room = false; !had_all_the_room;) {
    had_all_the_room = keys_.empty();
    if (add_all_from(position)) return true;
    keys_ = {};
    moves_ = bytes_ = 0;
  }
  return false;
}

// Among n random games, some n * n / 2 / N pairs are at the same one of N positions. For a game of just the
// limit, this errs 1 time in 8,000 at each depth.
bool is_vast(const GameLibrary& game, const Position& position) {
  constexpr int deepest = 40;
  std::vector walkers(4000, position);
  QuietProgress progress("Estimating the size of the game, at most", deepest * std::ssize(walkers));
  Random random(1);
  for (int depth = 1; depth <= deepest; ++depth) {
    std::erase_if(walkers, [](const Position& walker) { return walker.is_over; });
    std::unordered_set<std::string> keys;
    for (Position& walker : walkers) {
      move_at_random(game, walker, random);
      keys.insert(key_of(walker.value));
      progress.advance();
    }
    const std::int64_t count = std::ssize(walkers);
    if (count * count / 2 >= Listing::most_positions * (9 + 3 * (count - std::ssize(keys)))) return true;
    if (count < 3000 || static_cast<double>(keys.size()) < std::pow(1.22, depth - 1)) return false;
  }
  return false;
}

bool has_slow_rules(const GameLibrary& game, const Position& position) {
  using namespace std::chrono_literals;
  // The quickest of a few, as the machine may be busy.
  for (int tries = 0; tries < 9 && !position.is_over; ++tries) {
    const auto began = std::chrono::steady_clock::now();
    game.position_after(position, game.call(game.moves, {position.value}).at(0));
    if (std::chrono::steady_clock::now() - began < 40us * game.slowness()) return false;
  }
  return !position.is_over;
}

bool is_hopeless(const GameLibrary& game, const Position& position) {
  constexpr double too_many_lines = 1e20;
  Random random(1);
  for (int tries = 0; tries < 200; ++tries) {
    double lines = 1;
    Position walker = position;
    for (int depth = 0; depth < 200 && !walker.is_over && lines < too_many_lines; ++depth)
      lines *= static_cast<double>(move_at_random(game, walker, random));
    if (lines >= too_many_lines) return is_vast(game, position);
  }
  return false;
}

}  // namespace arena::plugin
