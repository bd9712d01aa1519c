// What a solved game of turns gives: a perfect bot, and `arena solve`.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "plugins/game.hpp"
#include "referee/story.hpp"

namespace arena::plugin {

bool PluginGame::has_few_positions(const Setup& setup) const {
  return library_->is_of_turns() && tablebase_.is_small(library_->position_of(Start::of(setup).opening));
}

Message PluginGame::perfect_move(const Message& position, Random& random) const {
  const std::vector<Message> best = tablebase_.best_moves(library_->position_of(position));
  if (best.empty())
    throw InputError(fmt::format("builtin:perfect cannot play {} under these rules: {}", name(),
                                 Tablebase::why_too_large()));
  return best.at(random() % best.size());
}

Message PluginGame::good_answer(const Setup& setup, const Call& call) const {
  Random random;
  const bool is_solved = library_->is_of_turns() &&
                         (has_few_positions(setup) ||
                          tablebase_.is_listable(library_->position_of(Start::of(setup).opening), true));
  return is_solved ? perfect_move(call.arguments, random) : random_move(call.arguments, random);
}

Solution PluginGame::solve(const Problem& problem) const {
  constexpr std::array value_names{"loss", "tie", "win"};
  const PluginRules rules(*this, problem.rules, problem.seed);
  Solution solution{.csv = "opening,value,best_moves\n"};
  Json all = Json::array();
  for (const Message& opening : rules.openings()) {
    const Position position = library_->position_of(opening);
    const std::optional<int> value = tablebase_.value(position);
    const std::vector<Message> moves = value >= 0 ? tablebase_.best_moves(position) : std::vector<Message>();
    if (!value || (value >= 0 && moves.empty() && !position.is_over)) {
      throw InputError(
          fmt::format("{} cannot be solved under these rules: {}. Choose smaller ones with --rules.", name(),
                      Tablebase::why_too_large()));
    }
    // Where every move loses, none is best.
    std::vector<std::string> best;
    best.reserve(moves.size());
    for (const Message& move : moves) best.push_back(move_text(opening, move));

    const char* value_name = value_names.at(static_cast<std::size_t>(*value) + 1);
    const std::string description = describe_opening(opening);
    solution.table +=
        text::printable(description) + '\n' +
        board_lines(look(opening).board, axes(Start{0, 0, opening}.setup())) +
        text::printable(fmt::format("  A {} for the side that moves first.{}", value_name,
                                    best.empty() ? "" : " Best moves: " + text::joined(best) + '.')) +
        '\n';
    solution.csv += fmt::format("{},{},{}\n", text::csv_cell(description), value_name,
                                text::csv_cell(text::joined(best)));
    solution.json = {{"value", value_name}, {"best_moves", best}};
    all.emplace_back(solution.json)["opening"] = library_->opening_type.json(opening);
  }
  if (all.size() > 1)
    solution.json = {{"value", nullptr}, {"best_moves", nullptr}, {"openings", std::move(all)}};
  return solution;
}

}  // namespace arena::plugin
