#pragma once

#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <unordered_set>

#include "exploration/turns.hpp"
#include "plugins/library.hpp"

namespace arena::plugin {

// Solves a game of turns by visiting every position that can follow from the one asked about. Whether those
// are too many depends on that position alone, never on earlier questions. Many threads may share one.
class Tablebase {
 public:
  static constexpr std::int64_t most_positions = 500'000;

  // It also gives up at 8 moves or 128 bytes for each of `limit` positions.
  explicit Tablebase(const GameLibrary& game, std::int64_t limit = most_positions)
      : game_(game), limit_(limit) {}

  // For the side to move, with perfect play: -1, 0 or 1. Nothing if the position is too large.
  std::optional<int> value(const Position& position);

  // The moves that keep the value of a position that has one.
  std::vector<Message> best_moves(const Position& position);

  // As value(), for what can do without it: after a few refusals it tries no new position.
  bool is_quickly_solved(const Position& position);

  // "it has more than 500,000 positions, ..."
  static std::string why_too_large();

 private:
  struct Values {
    std::unordered_map<std::string, int> by_key;
    std::int64_t moves = 0, bytes = 0;
  };

  std::optional<int> known_value(const std::string& key);
  bool add_all_from(const Position& root);

  const GameLibrary& game_;
  std::int64_t limit_;
  std::recursive_mutex mutex_;
  std::shared_ptr<Values> values_ = std::make_shared<Values>();
  // Each thread keeps the values that it last used, or two large games would evict each other at every move.
  std::unordered_map<std::thread::id, std::shared_ptr<const Values>> in_use_;
  std::unordered_set<std::string> refused_;
};

[[noreturn]] void fail_as_endless(const GameLibrary& game, const Message& repeated_position);

}  // namespace arena::plugin
