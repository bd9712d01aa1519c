#pragma once

#include <arena/sdk.hpp>

#include "flaw.hpp"

namespace mutant::cakes {

enum Trigger {
  at_position = 1,  // cakes, last
  at_choice,        // of this pile
  after_line,       // on this pile, after the opponent's moves that are the digits of `second`
  beyond_table,     // above this many cakes
  wrapped_table,    // the cakes are taken modulo this
  rare_game,        // one in this many
  rare_move,
  rare_choice,
  after_games,  // of the process
  stale_pile,   // the process's first
  stale_last    // the first move of a game answers the last of the game before
};

inline bool is_lost(int cakes, int last) {
  if (cakes == 0) return false;
  if (cakes == 1) return last != 1;
  return cakes % 4 == 2 || (cakes % 4 == 1 && last == 3) || (cakes % 4 == 3 && last == 1 && cakes > 3);
}

// Apart from the Player, so that a search can copy it.
struct Mind {
  explicit Mind(int cakes) : pile(cakes), is_bad_game(flaw.trigger == rare_game && one_in(flaw.first)) {
    if (++globals.games == 1 && flaw.trigger == stale_pile) globals.stale = cakes;
  }

  static bool one_in(int count) { return arena::rng().between(1, count) == 1; }

  static bool firstmove(int cakes) {
    const bool fires = (flaw.trigger == at_choice && cakes == flaw.first) ||
                       (flaw.trigger == beyond_table && cakes > flaw.first) ||
                       (flaw.trigger == rare_choice && one_in(flaw.first));
    return is_lost(flaw.trigger == stale_pile ? globals.stale : as_seen(cakes), 0) ==
           has(Effect::weak, fires);
  }

  int move(int cakes, int last) {
    if (flaw.trigger == after_line) line = line % 10'000'000 * 10 + last;
    if (flaw.trigger == stale_last) last = globals.stale = last == 0 ? globals.stale : last;
    const bool flawed = fires(cakes, last);
    if (has(Effect::illegal, flawed)) return last == 0 ? 4 : last;
    int chosen = 1;
    for (const int take : arena::cakes::legal_moves(cakes, last)) {
      chosen = take;
      if (is_lost(as_seen(cakes - take), take) != has(Effect::weak, flawed)) break;
    }
    return chosen;
  }

  static int as_seen(int cakes) { return flaw.trigger == wrapped_table ? cakes % flaw.first : cakes; }

  bool fires(int cakes, int last) const {
    switch (flaw.trigger) {
      case at_position: return cakes == flaw.first && last == flaw.second;
      case after_line: return pile == flaw.first && line == flaw.second;
      case beyond_table: return cakes > flaw.first;
      case rare_move: return one_in(flaw.first);
      case after_games: return globals.games > flaw.first;
      default: return is_bad_game;
    }
  }

  int pile;
  bool is_bad_game;
  int line = 0;
};

class Bot : public arena::cakes::Player {
 public:
  explicit Bot(int cakes) : mind_(cakes) {}
  bool firstmove(int cakes) override { return Mind::firstmove(cakes); }
  int move(int cakes, int last) override { return mind_.move(cakes, last); }

 private:
  Mind mind_;
};

}  // namespace mutant::cakes
