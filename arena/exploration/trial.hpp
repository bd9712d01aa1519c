#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "referee/game.hpp"

namespace arena {

// A move that ends the game is never shown to the bot, so it gets no game of its own.
enum class Coverage {
  every_line,      // each sequence of moves that the opponent can make
  every_position,  // each position that the bot can be led to, by at least one line
  sample,          // games against random moves
  best_line        // one game against the game's own good answers
};

// Depth first takes fewer games. Breadth first leaves a fairer sample if it is cut short.
enum class Order { depth_first, breadth_first };

// Which games to play from one setup. The bot sits on side 0, and has the same seed in all.
struct Trial {
  Setup setup;
  std::uint64_t seed = 0;
  Coverage coverage = Coverage::every_position;
  Order order = Order::depth_first;
  std::optional<Message> first_answer{};  // that the opponent always gives, if the game begins with it
  bool may_be_given_up = false;  // a long game, once the bot's budget is spent, if shorter ones end alike
  // The size of a sample. One also takes the place of a search that is cut short or meets other answers.
  int sampled_games = 0;
  std::int64_t least_games = 1;                                        // of a search, however slow the bot is
  std::int64_t most_moves = std::numeric_limits<std::int64_t>::max();  // of a search, roughly
};

}  // namespace arena
