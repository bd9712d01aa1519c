#pragma once

#include <arena/fields.hpp>
#include <array>
#include <functional>
#include <optional>
#include <string>

#include "referee/game.hpp"

namespace arena {

// Rows from the top, with one character a cell.
using Board = std::vector<std::string>;

// One line of a game's story.
struct Step {
  std::optional<Side> side;  // whose name the text follows, if anyone's
  std::size_t call = 0;      // which of that side's calls it tells of, from 0
  std::string text;
  std::string mistake{};  // what would have been right; see marking_mistakes
  bool is_fault = false;
  std::optional<std::pair<Call, Message>> exchange{};  // the call and the legal answer that it tells of
  Board board{};                                       // after this step, if the game shows one
  bool is_secret = false;                              // from the other side
  Duration time{};                                     // that the exchange took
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

  // Gives each side a new Player, which is told the opening if there is one. Comes before any ask.
  void open(const auto&... opening) {
    Message message;
    (append(opening, message), ...);
    for (const Side side : {0U, 1U}) seating_.seats[side]->begin_game(message, seating_.seeds[side]);
  }

  // The side's legal answer; nothing if it faulted.
  template <class Asked>
  std::optional<typename Asked::Answer> ask(Side side, const Asked& asked) {
    Call& call = last_[side].first;
    call.method = Asked::method;
    call.arguments.numbers.clear();
    call.arguments.texts.clear();
    append(asked, call.arguments);
    return gets_legal_answer(side) ? decode<typename Asked::Answer>(last_[side].second) : std::nullopt;
  }

  // The same for a game whose types the arena does not know. Null if the side faulted.
  const Message* ask_with(Side side, const Message& arguments) {
    last_[side].first.arguments = arguments;
    return gets_legal_answer(side) ? &last_[side].second : nullptr;
  }

  // Tell of a side's last answer, and of the game itself. `sentence()` runs only if someone listens.
  template <class Sentence>
  void tell(Side side, Sentence sentence, bool is_secret = false) {
    if (listener_) announce({.side = side, .text = sentence(), .is_secret = is_secret});
  }
  template <class Sentence>
  void remark(Sentence sentence) {
    if (listener_) announce({.text = sentence()});
  }
  void show(Board board) { board_ = std::move(board); }  // with the next sentence
  bool is_heard() const { return static_cast<bool>(listener_); }

  GameRecord close(Result result);

 private:
  bool gets_legal_answer(Side side);
  void announce(Step step);

  const Game& game_;
  const Setup& setup_;
  const Seating& seating_;
  const Listener& listener_;
  GameRecord record_;
  std::array<std::pair<Call, Message>, 2> last_;
  std::array<std::size_t, 2> calls_{}, calls_told_{};
  std::array<Duration, 2> times_{};
  Board board_;
};

GameRecord play_game(const Game& game, const Setup& setup, const Seating& seating,
                     const Listener& listener = {});

}  // namespace arena
