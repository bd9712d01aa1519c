#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "referee/game.hpp"

namespace arena {

// One line of a game's story.
struct Step {
  std::optional<Side> side;  // whose name the text follows, if anyone's
  std::size_t call = 0;      // which of that side's calls it tells of, from 0
  std::string text;
  std::string mistake{};  // what would have been right, where a solver can tell
  bool is_fault = false;
};
using Listener = std::function<void(const Step&)>;

struct Seating {
  std::array<Seat*, 2> seats{};
  std::array<std::uint64_t, 2> seeds{};
};

// What a referee plays at. It checks each answer and keeps the record.
class Table {
 public:
  Table(const Game& game, const Setup& setup, const Seating& seating, const Listener& listener);

  // Gives each side a new Player. Comes before any ask.
  void open(const Message& opening);

  // The side's legal answer, good until that side is next asked; null if it faulted.
  const Message* ask(Side side, const Call& call);

  // Tell of a side's last answer, and of the game itself. `sentence()` runs only if someone listens.
  template <class Sentence>
  void tell(Side side, Sentence sentence) {
    if (listener_) listener_({side, calls_[side] - 1, sentence(), mistakes_[side]});
  }
  template <class Sentence>
  void remark(Sentence sentence) {
    if (listener_) listener_({std::nullopt, 0, sentence()});
  }

  GameRecord close(Result result);

 private:
  const Game& game_;
  const Setup& setup_;
  const Seating& seating_;
  const Listener& listener_;
  GameRecord record_;
  std::array<Message, 2> answers_;
  std::array<std::size_t, 2> calls_{};
  std::array<std::string, 2> mistakes_;
};

GameRecord play_game(const Game& game, const Setup& setup, const Seating& seating,
                     const Listener& listener = {});

}  // namespace arena
