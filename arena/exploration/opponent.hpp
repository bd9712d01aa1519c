#pragma once

#include <arena/random.hpp>
#include <deque>
#include <functional>
#include <unordered_set>

#include "exploration/position_graph.hpp"
#include "exploration/trial.hpp"
#include "referee/forecast.hpp"

namespace arena {

// Where the opponent resigns, so that only the beginning of a game is explored.
using Horizon = std::function<bool(const Call&)>;

// Sits opposite the bot in the games of one trial. It keeps to a line, then goes on, and leaves the moves
// that it does not take for later games. It decides each move once, for a forecast or when it is asked, and
// takes back what it had decided beyond a wrong guess.
class ExploringOpponent : public Seat {
 public:
  ExploringOpponent(const Game& game, PositionGraph& graph, PositionGraph::Node& start, const Trial& trial,
                    const Horizon& horizon);

  // Takes up the line that is next to be played. False if none is left.
  bool take_next_line();
  // From now on it plays random moves from the start.
  void turn_to_sampling();

  // Around each game. A game that is not finished can be begun again.
  void begin_line();
  bool finish_line();  // whether the bot kept to it

  // Plays on in its head from this call of the bot's, as far as it has guesses of the bot's answers.
  void foresee(const Call& call, Forecast& forecast);
  // At its next turn in this game. The bot must not be ahead of the referee.
  void resign();

  std::optional<Fault> call(const Call& call, Message& answer) override;

 private:
  using Node = PositionGraph::Node;
  using Edge = PositionGraph::Edge;

  // A move of its own, which continues the line of its parent. The first stands for the start.
  struct Branch {
    std::size_t parent = 0;
    Node* from = nullptr;
    std::size_t move = 0;      // its place among the legal ones
    bool has_claimed = false;  // the position that it leads to
  };
  struct Decision {
    Node* at = nullptr;
    Edge* edge = nullptr;  // null if it resigns
    std::size_t branch = 0, branches_before = 0;
  };

  void take_line(std::size_t branch);
  const Decision& decide(Node& now);
  void take_back_from(std::size_t turn);
  std::size_t branch_out(std::size_t parent, Node& now);
  Edge& random_edge(Node& now);
  Edge* guess(Node& now) const;
  Node& destination(const Branch& branch) {
    return graph_.after(*branch.from, branch.from->edges[branch.move]);
  }
  bool is_new(const Node& next) const { return !next.is_over && !claimed_.contains(&next); }
  void claim(Branch& branch);

  const Game& game_;
  PositionGraph& graph_;
  const Trial& trial_;
  const Horizon& horizon_;
  Coverage coverage_;

  std::vector<Branch> branches_{1};
  std::size_t trunk_ = 0;                    // the branch from which every line goes on
  std::deque<std::size_t> open_;             // branches that wait for a game
  std::unordered_set<const Node*> claimed_;  // positions that have a game, for every_position
  Random chance_;
  std::deque<std::uint64_t> draws_;  // from this game's first on

  std::vector<std::size_t> line_;    // the branches that this game begins with
  std::vector<Decision> decisions_;  // for each of its turns in this game, played or foreseen
  std::size_t turns_played_ = 0;
  bool resigns_ = false;
};

}  // namespace arena
