// Castles (Colonel Blotto): both sides spread their soldiers unseen, and more soldiers take a castle.
#pragma once

#include <arena/bot.hpp>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <vector>

namespace arena::detail {

[[noreturn]] inline void refuse_sizes(std::size_t castles, std::size_t mine, std::size_t theirs) {
  const std::string message = "a battle needs one number for each castle, but there are " +
                              std::to_string(castles) + " castles, and the two sides have " +
                              std::to_string(mine) + " and " + std::to_string(theirs) + " numbers";
#if defined(__cpp_exceptions)
  throw std::out_of_range(message);
#else
  std::fprintf(stderr, "%s\n", message.c_str());
  std::abort();
#endif
}

}  // namespace arena::detail

namespace arena::castles {

// How many soldiers go to each castle.
using Allocation = std::vector<int>;

struct Round {
  Allocation mine, theirs;
};

struct Battle {
  std::vector<int> values{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};  // what each castle is worth
  int soldiers = 100;
  int rounds = 1;              // battles in this game
  std::vector<Round> history;  // the earlier battles of this game
};

enum class Outcome { win, lose, tie };

// A template, so that it gives way to a bot's own.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, Outcome outcome) {
  if (outcome == Outcome::tie) return stream << "tie";
  return stream << (outcome == Outcome::win ? "win" : "lose");
}

// One number per castle, none negative, adding up to exactly the soldiers.
inline bool is_legal(const Battle& battle, const Allocation& allocation) {
  long long used = 0;
  for (const int soldiers : allocation) {
    if (soldiers < 0) return false;
    used += soldiers;
  }
  return allocation.size() == battle.values.size() && used == battle.soldiers;
}

// My points minus theirs. A castle with equal numbers is split, so it adds nothing.
inline long long margin(const std::vector<int>& values, const Allocation& mine, const Allocation& theirs) {
  if (mine.size() < values.size() || theirs.size() < values.size())
    detail::refuse_sizes(values.size(), mine.size(), theirs.size());
  long long lead = 0;
  for (std::size_t castle = 0; castle < values.size(); ++castle) {
    if (mine[castle] > theirs[castle]) lead += values[castle];
    if (mine[castle] < theirs[castle]) lead -= values[castle];
  }
  return lead;
}

inline Outcome fight(const std::vector<int>& values, const Allocation& mine, const Allocation& theirs) {
  const long long lead = margin(values, mine, theirs);
  if (lead == 0) return Outcome::tie;
  return lead > 0 ? Outcome::win : Outcome::lose;
}

// Each game gets a new Player, which is asked once for each of the game's battles.
class Player : public detail::AnyPlayer {
 public:
  virtual Allocation allocation(const Battle& battle) = 0;

  class ArenaBinding;
};

// The rest is how the arena reaches a Player. A bot needs none of it.
// Some methods are templates only so that the bots of other games build faster.
class Player::ArenaBinding {
 public:
  static constexpr const char* game = "castles";

  // The opening is the soldiers, the rounds, then the values.
  explicit ArenaBinding(const arena_message& opening)
      : battle_{list_of(opening.numbers + 2, opening.number_count - 2),
                opening.numbers[0],
                opening.numbers[1],
                {}} {}

  template <class Bot>
  static constexpr bool is_complete() {
    static_assert(!std::is_abstract<Bot>::value,
                  "A castles bot needs the method: "
                  "arena::castles::Allocation allocation(const arena::castles::Battle& battle) override.");
    return !std::is_abstract<Bot>::value;
  }

  template <class Bot>
  static Bot* create() {
    return detail::create_by_default<Bot>();
  }

  // A call brings the previous battle only, mine then theirs, so a long game's calls stay short.
  template <class = void>
  arena_message call(Player& player, int /*method*/, const arena_message& arguments) {
    const int* given = arguments.numbers;
    const uint32_t middle = arguments.number_count / 2;
    if (middle > 0) battle_.history.push_back({list_of(given, middle), list_of(given + middle, middle)});
    answer_ = player.allocation(battle_);
    return {answer_.data(), nullptr, static_cast<uint32_t>(answer_.size()), 0};
  }

 private:
  static std::vector<int> list_of(const int* first, uint32_t count) { return {first, first + count}; }

  Battle battle_;
  Allocation answer_;
};

}  // namespace arena::castles
