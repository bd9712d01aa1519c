#pragma once

#include <algorithm>
#include <arena/fields.hpp>
#include <functional>
#include <optional>
#include <string>

#include "referee/game.hpp"

namespace arena {

using Board = Grid;

// One line of a game's story.
struct Step {
  std::optional<Side> side;  // whose name the text follows, if anyone's
  std::size_t call = 0;      // which of that side's calls it tells of, from 0
  std::string text;
  std::string mistake{};  // what would have been right; see retell
  bool is_fault = false;
  std::optional<std::pair<Call, Message>> exchange{};  // the call and the legal answer that it tells of
  Board board{};                                       // after this step, if the game shows one
  bool is_secret = false;                              // from the other side
  Duration time{};                                     // that the exchange took
  std::size_t move = 0;  // the number of that answer among all the game's, or of the one that a fault lacks
};
using Listener = std::function<void(const Step&)>;

// The last seat also takes any further sides, which suits one that keeps nothing from call to call.
struct Seating {
  std::vector<Seat*> seats;
  std::vector<std::uint64_t> seeds{};  // 0 for any further sides
  std::optional<RankBy> rank_by{};     // by default, the game's
  Faults forfeits{};                   // of the sides that do not play at all

  Seat& seat(Side side) const { return *seats[std::min(side, seats.size() - 1)]; }
  std::uint64_t seed(Side side) const { return side < seeds.size() ? seeds[side] : 0; }
};

// What a referee plays at. It checks each answer and keeps the record.
class Table {
 public:
  Table(const Game& game, const Setup& setup, const Seating& seating, const Listener& listener);

  // Gives each side a new Player, which is told the opening if there is one. Comes before any ask.
  void open(const auto&... opening) {
    Message message;
    (append(opening, message), ...);
    begin(message);
  }

  // The side's legal answer; nothing if a fault has ended the game.
  template <class Asked>
  std::optional<typename Asked::Answer> ask(Side side, const Asked& asked) {
    Call& call = chairs_[side].call;
    call.method = Asked::method;
    call.arguments.numbers.clear();
    call.arguments.texts.clear();
    append(asked, call.arguments);
    return gets_legal_answer(side) ? decode<typename Asked::Answer>(chairs_[side].answer) : std::nullopt;
  }

  // The same for a game whose types the arena does not know.
  const Message* ask_with(Side side, const Message& arguments) {
    chairs_[side].call.arguments = arguments;
    return gets_legal_answer(side) ? &chairs_[side].answer : nullptr;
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

  std::size_t sides() const { return record_.sides(); }
  bool is_ended_by_faults() const;

  GameRecord close(Scores scores);

 private:
  struct Chair {
    Call call;  // the last, with its answer and its time
    Message answer;
    Duration time{};
    std::size_t move = 0;
    std::size_t calls_told = 0;
    bool is_fault_told = false;
  };

  void begin(const Message& opening);
  bool gets_legal_answer(Side side);
  void ask_seat(Side side);
  void stand_in_for(Side side);
  void announce(Step step);
  void announce_fault(Side side);

  const Game& game_;
  const Setup& setup_;
  const Seating& seating_;
  const Listener& listener_;
  GameRecord record_;
  std::vector<Chair> chairs_;
  bool has_begun_ = false;
  Board board_;
};

GameRecord play_game(const Game& game, const Setup& setup, const Seating& seating,
                     const Listener& listener = {});

}  // namespace arena
