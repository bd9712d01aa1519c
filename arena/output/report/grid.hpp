#pragma once

#include "output/report/stories.hpp"

namespace arena::page {

// The head-to-head results of as many entrants as fit, and as many of their games.
class Grid {
 public:
  Grid(const Source& source, const Roster& roster, const Sides& sides);

  // Adds games to `stories` until the two together take `most_bytes`.
  void choose_games(Stories& stories, std::size_t most_bytes);

  Json json() const;

 private:
  struct Cell {
    Pairing pairing;
    std::array<std::size_t, 2> rows;
    std::int64_t first_wins, second_wins, ties;
    std::string results;                          // a digit a game
    std::map<std::int64_t, std::size_t> stories;  // by game index

    Json json() const;
  };

  void choose_members(const Roster& roster);
  void read_cells(const Sides& sides);
  void deal_games(std::size_t cells, Stories& stories, std::size_t most_bytes);

  const Source& source_;
  std::map<std::size_t, std::size_t> members_;  // from row to entrant
  std::string duels_;
  std::vector<std::string> setups_;
  std::vector<Cell> cells_;
  std::int64_t listed_ = 0;  // how many games of each pairing have their result in the page
  std::size_t bytes_ = 0;
};

}  // namespace arena::page
