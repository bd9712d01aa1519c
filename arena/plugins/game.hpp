#pragma once

// A plugin is a game written against the public SDK: an instructor's own, or one of the bundled examples. Its
// library knows only the rules. This module builds and loads it, and adds all that follows from them: a
// referee for turns, a solver, two bots and the checks. Others start at catalog.hpp.

#include <set>

#include "plugins/rules.hpp"
#include "plugins/tablebase.hpp"
#include "referee/check.hpp"
#include "referee/solver.hpp"
#include "referee/table.hpp"

namespace arena::plugin {

constexpr std::size_t most_position_bytes = 56'000;  // with its header, it fits a frame

class PluginGame final : public Game {
 public:
  // `kit` gets the house bots and the checks.
  PluginGame(std::unique_ptr<GameLibrary> library, GameKit kit);

  const GameLibrary& library() const { return *library_; }
  std::array<int, 2> players() const { return players_; }  // the fewest and the most
  Tablebase& tablebase() const { return tablebase_; }

  Message random_move(const Message& position, Random& random) const;
  std::string move_text(const Message& position, const Message& legal_move) const;
  std::string move_texts(const Message& position, const std::vector<Message>& legal_moves) const;

  // How a position looks: as a sentence, or as a board, or neither.
  struct Look {
    std::string sentence;
    Board board;
  };
  Look look(const Message& position) const;
  std::string describe_opening(const Message& opening) const;

  const Traits& traits() const override { return traits_; }
  const GameKit& kit() const override { return kit_; }
  std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t seed) const override;
  bool is_setup(const Setup& setup) const override;
  std::size_t sides_in(const Setup& setup) const override { return Start::sides_in(setup); }
  Setup swap_sides(const Setup& setup) const override;
  bool is_of_turns() const override { return library_->is_of_turns(); }
  Setup after_random_moves(const Setup& setup, int count, Random& random) const override;
  Scores referee(const Setup& setup, Table& table) const override;
  std::string why_illegal(const Setup& setup, const Call& call, const Message& answer) const override;
  Message good_answer(const Setup& setup, const Call& call) const override;
  Message random_answer(const Setup& setup, const Call& call, Random& random) const override;
  void try_answer(const Setup& setup, const Call& call, const Message& answer) const override;
  Sight mark_mistakes(const Setup& setup, std::vector<Step>& steps, std::int64_t work) const override;
  bool has_few_positions(const Setup& setup) const override;
  std::optional<Axes> axes(const Setup& setup) const override;
  std::string describe_setup(const Setup& setup, const Names& names) const override;
  std::string describe_call(const Setup& setup, const Call& call) const override;
  Json setup_json(const Setup& setup) const override;
  Json answer_json(const Call& call, const Message& answer) const override;
  Prompt prompt(const Setup& setup, const Call& call) const override;
  Message parse_answer(const Setup& setup, const Call& call, std::string_view line) const override;
  std::vector<CheckKind> checks() const override;
  const Solver* solver() const override { return library_->is_of_turns() ? &solver_ : nullptr; }

 private:
  void read_scoring();
  std::set<std::string> own_check_names() const;  // of those that its author wrote
  Message with_legal_moves(const Message& position) const;
  Message perfect_move(const Message& position, Random& random) const;
  Solution solve(const Problem& problem) const;

  std::unique_ptr<GameLibrary> library_;
  GameKit kit_;
  Traits traits_;
  std::array<int, 2> players_{2, 2};
  Solver solver_;
  mutable Tablebase tablebase_;
};

}  // namespace arena::plugin
