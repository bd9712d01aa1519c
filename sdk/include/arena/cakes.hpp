// Cakes: players take turns at a pile, and whoever eats the last, poisoned cake loses.
#pragma once

#include <arena/bot.hpp>
#include <vector>

namespace arena::cakes {

constexpr int most_per_turn = 3;

// A turn takes 1, 2 or 3 cakes, no more than remain, and not what the opponent just took.
constexpr bool is_legal(int cakes, int last, int take) {
  return take >= 1 && take <= most_per_turn && take <= cakes && take != last;
}

// Smallest first. Empty only with 1 cake left after a 1: that turn is skipped, and the opponent eats it.
inline std::vector<int> legal_moves(int cakes, int last) {
  std::vector<int> moves;
  for (int take = 1; take <= most_per_turn; ++take) {
    if (is_legal(cakes, last, take)) moves.push_back(take);
  }
  return moves;
}

// Each game gets a new Player. Its constructor may take the size of the pile, or nothing.
class Player : public detail::AnyPlayer {
 public:
  // Asked of the chooser only: do you want to move first?
  virtual bool firstmove(int cakes) = 0;

  // How many cakes to take. `last` is what the opponent just took, or 0 on the first move.
  virtual int move(int cakes, int last) = 0;

  class ArenaBinding;
};

// The rest is how the arena reaches a Player. A bot needs none of it.
class Player::ArenaBinding {
 public:
  static constexpr const char* game = "cakes";
  enum Method { firstmove_call, move_call };

  explicit ArenaBinding(const arena_message& opening) : pile_(opening.numbers[0]) {}

  template <class Bot>
  static constexpr bool is_complete() {
    static_assert(!std::is_abstract<Bot>::value,
                  "A cakes bot needs both methods: bool firstmove(int cakes) override, and "
                  "int move(int cakes, int last) override.");
    return !std::is_abstract<Bot>::value;
  }

  // Fits an optional parameter that cannot be meant for the pile, such as `bool verbose = false`.
  struct ArenaSetting {
    template <class Value, class = typename std::enable_if<std::is_same<Value, bool>::value ||
                                                           std::is_same<Value, char>::value ||
                                                           std::is_floating_point<Value>::value>::type>
    operator Value() const;
  };

  template <class Bot>
  Bot* create() const {
    if constexpr (std::is_constructible<Bot, int>::value &&
                  !(std::is_default_constructible<Bot>::value &&
                    std::is_constructible<Bot, ArenaSetting>::value)) {
      return new Bot(int{pile_});
    } else {
      static_assert(std::is_default_constructible<Bot>::value,
                    "Your bot needs a public constructor that takes (int cakes), or one with no parameters.");
      if constexpr (std::is_default_constructible<Bot>::value) return new Bot();
      return nullptr;
    }
  }

  arena_message call(Player& player, int method, const arena_message& arguments) {
    const int* given = arguments.numbers;
    answer_ = method == move_call ? player.move(given[0], given[1]) : player.firstmove(given[0]) ? 1 : 0;
    return {&answer_, nullptr, 1, 0};
  }

 private:
  int pile_;
  int answer_ = 0;
};

}  // namespace arena::cakes
