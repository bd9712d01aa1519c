#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "referee/check.hpp"

namespace arena::cakes {

// How the bot comes to its seat: by its own choice, or by the opponent's.
enum class Role { chooser, forced_first, forced_second };

enum class Coverage {
  every_line,      // each sequence of moves that the opponent can make
  every_position,  // each position that the bot can be led to, by at least one line
  sample,          // games against random moves, as for a bot that does not repeat itself
  best_line        // a game against the game's own good answers
};

// What the games on one pile, in one role, showed.
struct Exploration {
  Coverage coverage = Coverage::every_line;
  std::int64_t games = 0;
  std::optional<GameRecord> fault;     // the shortest game in which the bot faulted
  std::optional<GameRecord> lost_win;  // the one in which it soonest failed to keep a won position
};

// The bot sits on side 0.
Setup setup_for(int pile, Role role);

// Plays real games against one bot. It learns what the bot tends to answer, which makes later games quicker.
class Expedition {
 public:
  explicit Expedition(BotUnderTest& bot) : bot_(bot) {}

  // All with the same seed, until the coverage is reached or nothing more can be learned.
  Exploration explore(int pile, Role role, Coverage coverage, std::uint64_t seed);

  // Every position that the bot can be led to while at most `depth` cakes are gone. Then the opponent gives
  // up.
  Exploration explore_opening(int pile, Role role, int depth, std::uint64_t seed);

  // One whole game against random moves; or against perfect ones, which a token need not list.
  Exploration play_once(int pile, Role role, Coverage opponent, std::uint64_t seed);

 private:
  class Explorer;

  Exploration with_faults_placed(const std::function<Exploration()>& play);

  // Its latest answer in a like position, or 0: most bots repeat themselves every four cakes. The `last` of
  // firstmove is one more than a turn can take.
  int& guess(int cakes, int last) { return guesses_[cakes <= 8 ? cakes : 9 + cakes % 4][last]; }

  BotUnderTest& bot_;
  std::array<std::array<int, 5>, 13> guesses_{};
  bool has_foresight_ = true;
  bool has_examples_ = false;  // of both a fault and a lost win
};

}  // namespace arena::cakes
