#pragma once

#include "plugins/game.hpp"

namespace arena::plugin {

enum class Flaw { fault, lost_win, lost_tie };

// What the games from one setup showed of the bot on side 0.
struct Exploration {
  std::int64_t games = 0, moves = 0;
  bool was_cut_short = false;      // by the allowance of moves
  bool was_left_off = false;       // after a time-out or many faults
  bool met_other_answers = false;  // on a line that was played again
  // For each Flaw, the game in which it came soonest, and at which turn.
  std::array<std::optional<std::pair<std::size_t, GameRecord>>, 3> flaws;

  std::array<bool, 3> chances{};  // for each Flaw, whether the bot had a move with which to show it

  bool gave_chance(Flaw flaw) const { return chances.at(static_cast<std::size_t>(flaw)); }
  const auto& showing(Flaw flaw) const { return flaws.at(static_cast<std::size_t>(flaw)); }
};

struct Allowance {
  std::int64_t least_games = 1;  // however slow the bot is
  std::int64_t most_moves = 0;   // roughly
};

// Plays real games of a solved game of turns, all with one seed, until the bot has met every position that it
// can be led to, or the allowance is used up.
Exploration explore(const PluginGame& game, BotUnderTest& bot, const Setup& setup, std::uint64_t seed,
                    Allowance allowance);

// Up to `count` different positions from late in random games, small enough to solve and with this value.
std::vector<Message> sample_endgames(const GameLibrary& game, const std::vector<Message>& openings, int value,
                                     std::size_t count, std::uint64_t seed);

}  // namespace arena::plugin
