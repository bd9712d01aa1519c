// What a game's own header includes. That header declares a Position, which is all that a bot is shown when
// it is to move, and `using Player = arena::PlayerOf<Position>;`. It is the one header that students get.
#pragma once

#include <arena/bot.hpp>
#include <arena/fields.hpp>
#include <arena/grid.hpp>
#include <arena/random.hpp>
#include <stdexcept>
#include <string>
#include <vector>

// Inside a Position, the further functions that Python bots may call: ARENA_HELPERS(&Position::at, &points)
#define ARENA_HELPERS(...) \
  static constexpr auto arena_helpers() { return ::arena::Helpers<__VA_ARGS__>{#__VA_ARGS__}; }

namespace arena {

template <auto... Functions>
struct Helpers {
  std::string_view names;  // with commas between them
};

enum class Outcome { loss = -1, tie = 0, win = 1 };

namespace detail {

template <class Position>
auto any_move_in(const Position& position, int /*preferred*/) ->
    typename decltype(position.moves())::value_type {
  const auto moves = position.moves();
  return moves.at(rng()() % moves.size());
}
template <class Position>
auto any_move_in(const Position& position, long /*otherwise*/) {
  return position.random_move(rng());
}

// The header of a game in Python has no rules, so the legal moves come with each position.
struct SentMove {
  std::vector<int> numbers;
  std::vector<std::string> texts;
  ARENA_FIELDS(numbers, texts)
};

template <class Move>
std::vector<Move> moves_in(const std::vector<SentMove>& sent) {
  std::vector<Move> moves;
  moves.reserve(sent.size());
  for (const SentMove& move : sent) moves.push_back(decode<Move>({move.numbers, move.texts}).value());
  return moves;
}

}  // namespace detail

// A legal move, chosen at random, in any game.
template <class Position>
typename Position::Move any_move(const Position& position) {
  return detail::any_move_in(position, 0);
}

// Each game gets a new Player.
template <class Position>
class PlayerOf : public detail::AnyPlayer {
 public:
  virtual typename Position::Move move(const Position& position) = 0;

  // How the arena reaches a Player. A bot needs none of it.
  struct ArenaBinding {
    static constexpr const char* game = Position::game;

    explicit ArenaBinding(const arena_message& /*opening*/) {}

    template <class Bot>
    static constexpr bool is_complete() {
      static_assert(!std::is_abstract_v<Bot>,
                    "Your bot needs the method: Move move(const Position& position) override. Check its "
                    "const and its &.");
      return !std::is_abstract_v<Bot>;
    }

    template <class Bot>
    static Bot* create() {
      return detail::create_by_default<Bot>();
    }

    arena_message call(PlayerOf& player, int /*method*/, const arena_message& arguments) {
      detail::unpack(arguments, message);
      const std::optional<Position> position = decode<Position>(message);
      if (!position) throw std::logic_error("this bot was built with another version of the game's header");
      message.numbers.clear();
      message.texts.clear();
      append(player.move(*position), message);
      return detail::pack(message, texts);
    }

    Message message;
    std::string texts;
  };
};

}  // namespace arena
