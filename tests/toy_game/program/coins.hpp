// The SDK header of a toy game. Both sides show heads or tails; side 0 wins if they match.
#pragma once

#include <arena/bot.hpp>

namespace arena::coins {

class Player : public detail::AnyPlayer {
 public:
  virtual bool heads(int toss) = 0;

  class ArenaBinding;
};

class Player::ArenaBinding {
 public:
  static constexpr const char* game = "coins";

  explicit ArenaBinding(const Message& /*opening*/) {}

  template <class Bot>
  static constexpr bool is_complete() {
    static_assert(!std::is_abstract_v<Bot>, "A coins bot needs the method: bool heads(int toss) override.");
    return !std::is_abstract_v<Bot>;
  }

  template <class Bot>
  static Bot* create() {
    return detail::create_by_default<Bot>();
  }

  static void call(Player& player, int /*method*/, const Message& arguments, Message& answer) {
    answer.numbers.push_back(player.heads(arguments.numbers[0]) ? 1 : 0);
  }
};

}  // namespace arena::coins
