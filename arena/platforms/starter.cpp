#include "platforms/starter.hpp"

#include <algorithm>

#include "base/system/installation.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "referee/game_kit.hpp"

namespace arena {

std::optional<std::string> find_starter(const Game& game, const Runtime& runtime) {
  const fs::path own = game.kit().starter.string() + runtime.extension();
  if (fs::exists(own)) return read_file(own, mebibyte);
  const GameKit& kit = game.kit();
  if (kit.header.empty() || (runtime.is_compiled && kit.position_in_cpp.empty())) return std::nullopt;
  const bool has_games_own_class = !runtime.is_compiled && !kit.python_rules.empty();
  std::string general = read_file(
      installation::starters() / ((has_games_own_class ? "python_game" : "plugin") + runtime.extension()),
      mebibyte);
  if (!kit.lists_moves)
    general = text::replaced(general, "random.choice(position.moves())", "position.random_move(random)");
  if (!runtime.is_compiled) return text::replaced(general, "GAME", game.name());
  return text::replaced(text::replaced(general, "nim.hpp", kit.header), "nim_game::Position",
                        kit.position_in_cpp);
}

void pass_over_starter(const Game& game, Submission& submission) {
  if (!submission.sources || !submission.upload) return;
  const auto language_of = [](const SourceFile& file) { return &runtime_of(file.name); };
  const auto is_starter = [&](const SourceFile& file) {
    return text::lines(text::decode(file.bytes)) ==
           text::lines(find_starter(game, *language_of(file)).value_or(""));
  };
  const Sources& chosen = *submission.sources;
  const auto main = std::ranges::find(chosen.files, chosen.units.at(0), &SourceFile::name);
  if (main == chosen.files.end() || !is_starter(*main)) return;
  std::vector<std::string> others;
  for (const SourceFile& file : *submission.upload) {
    if (language_of(file) != language_of(*main) && declares_a_bot(file) && !is_starter(file))
      others.push_back(file.name);
  }
  if (others.empty()) return;
  const std::string cause = main->name + " is the untouched starter";
  if (others.size() == 1 && !use_file(submission, others[0]))
    return add_note(submission.notes, others[0] + " was taken as the bot, since " + cause);
  submission.review_reason =
      "it is unclear which bot is meant: " + text::joined(others, " or ") + "; " + cause;
  submission.sources.reset();
}

}  // namespace arena
