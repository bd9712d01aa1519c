#pragma once

#include <chrono>
#include <unordered_map>
#include <unordered_set>

#include "base/text/progress.hpp"
#include "plugins/library.hpp"

namespace arena::plugin {

// Finds out whether a side can force a win, in a game of turns. It leaves a position as soon as one move
// settles it, and keeps what it has found for later questions.
class Search {
 public:
  static constexpr int to_the_end = 255;  // in place of a number of moves
  struct OutOfWork : std::exception {};   // or of memory

  explicit Search(const GameLibrary& game) : game_(game) {}

  // For all questions from now on. A unit of work is one move tried, which is the same on every machine.
  void allow(std::int64_t work, std::optional<std::chrono::steady_clock::time_point> deadline = {});
  std::int64_t work_left() const { return work_left_; }
  bool knows_anything() const { return known_ > 0; }

  // For the side to move, or else for the other. `moves` counts those of both.
  bool forces_win(const Position& position, bool is_for_mover, int moves);

  // The moves of a position after which its mover can force a win, or else can keep the other from one.
  std::vector<Message> moves_that(bool win, const Position& position, int moves);

 private:
  struct Key {
    std::uint64_t low = 0;
    std::uint32_t high = 0;
  };
  // By whether the question is for the mover. No position is won within 0 moves.
  struct Entry {
    std::uint64_t low = 0;
    std::uint32_t high = 0;
    std::array<std::uint8_t, 2> won_within{}, not_won_within{};
  };
  struct Choice;
  struct Question;
  struct Frame;

  static Key hash_of(const Message& value);
  Entry& slot_for(Key key);
  std::optional<bool> known(const Question& question);
  bool note(const Question& question, bool is_won);
  Question after(const Question& question, const Message& move);
  std::optional<bool> enter(Question question, std::vector<Frame>& stack);

  const GameLibrary& game_;
  std::vector<Entry> table_ = std::vector<Entry>(256);
  std::size_t known_ = 0;
  std::unordered_map<std::uint64_t, std::int64_t> merits_;  // of moves, by how often they settled a position
  std::unordered_set<std::uint64_t> on_the_way_;
  std::int64_t work_left_ = 0;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  std::optional<QuietProgress> progress_;
};

[[noreturn]] void fail_as_endless(const GameLibrary& game, const Message& repeated_position);

}  // namespace arena::plugin
