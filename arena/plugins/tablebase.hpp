#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "exploration/turns.hpp"
#include "plugins/game_size.hpp"
#include "plugins/search.hpp"

namespace arena::plugin {

// The exact values of a game of turns, which many threads may share.
class Tablebase {
 public:
  static constexpr std::int64_t most_work = 50'000'000;

  explicit Tablebase(const GameLibrary& game, std::int64_t limit = most_work)
      : game_(game), limit_(limit), search_(game), listing_(game), few_(game, 4000) {}

  // For the side to move, with perfect play: -1, 0 or 1. Nothing only if a search from scratch would take too
  // much work.
  std::optional<int> value(const Position& position);

  // The moves that keep that value. None if there is none, or they would take too much work.
  std::vector<Message> best_moves(const Position& position);

  // Whether it has so few positions that a check can lead a bot to each.
  bool is_listable(const Position& opening);

  // Whether all that follows is quick to solve. That is for what can do without: after a few large openings
  // it takes each new one as large, and so it does if the game's rules are very slow.
  bool is_small(const Position& opening);

  // False if that took too much work.
  bool ask(const std::function<void(Search&)>& questions, std::int64_t work = most_work);

  static std::string why_too_large();

 private:
  bool settle(const Position& position, const std::function<void(Search&)>& questions);

  const GameLibrary& game_;
  std::int64_t limit_;
  std::recursive_mutex mutex_;
  std::optional<Search> search_;
  Listing listing_, few_;
  std::map<std::string, bool> is_listable_, is_small_;
  int large_openings_ = 0;
  std::unordered_set<std::string> refused_;
};

}  // namespace arena::plugin
