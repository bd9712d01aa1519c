#pragma once

#include <string>
#include <vector>

#include "referee/game.hpp"

// The exploration module leads a bot through a solved game of turns, in real games, and finds where it goes
// wrong. A game offers its Turns, and makes its checks from a Survey or an Explorer.
namespace arena {

// Nothing is hidden in a game of turns, so the call that the mover gets is the whole position.
struct Situation {
  Side mover = 0;
  Call call;
  bool is_over = false;  // then the call is never made
};

// The rules that a game's referee follows, for looking ahead. Many threads may share them.
class Turns {
 public:
  virtual ~Turns() = default;

  virtual const Game& game() const = 0;
  virtual Situation start(const Setup& setup) const = 0;
  virtual std::vector<Message> moves(const Call& call) const = 0;  // every legal answer
  virtual Situation after(const Situation& now, const Message& move) const = 0;
  virtual int value(const Call& call) const = 0;  // for the mover, with perfect play: -1, 0 or 1
};

// Equal only for equal values, and short.
std::string key_of(const Message& value);

}  // namespace arena
