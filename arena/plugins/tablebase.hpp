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
      : game_(game),
        limit_(limit),
        search_(game),
        listable_{Listing(game)},
        few_{Listing(game, Listing::most_positions / game.slowness())} {}

  // For the side to move, with perfect play: -1, 0 or 1. Nothing only if a search from scratch would take too
  // much work.
  std::optional<int> value(const Position& position);

  // The moves that keep that value. None if there is none, or they would take too much work.
  std::vector<Message> best_moves(const Position& position);

  // Whether it has so few positions that a check can lead a bot to each. A guess, after a few large openings,
  // is that a new one is large too.
  bool is_listable(const Position& opening, bool may_guess = false);

  // Whether it is listable, and that is quick to see.
  bool is_small(const Position& opening);

  // Asks about what follows from the position. False if that took too much work.
  bool settle(const Position& position, const std::function<void(Search&)>& questions);

  static std::string why_too_large();

 private:
  struct Verdicts {
    Listing listing;
    std::map<std::string, bool> known{};
    int large_openings = 0;

    bool on(const Position& opening, bool may_guess);
  };

  bool ask(const std::function<void(Search&)>& questions, std::int64_t work = most_work);

  const GameLibrary& game_;
  std::int64_t limit_;
  std::mutex mutex_;
  std::optional<Search> search_;
  Verdicts listable_, few_;
  std::optional<bool> is_slow_;
  std::unordered_set<std::string> refused_;
};

}  // namespace arena::plugin
