#include "grading/instructions.hpp"

#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

std::string markdown_text(const std::string& words) {
  std::string escaped;
  for (const char c : text::printable(words)) {
    if (std::string_view("\\`*_[]<>|#&~").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string points_table(const Rubric& rubric) {
  std::string table = "| Test | Points | |\n|---|---|---|\n";
  Points hidden = 0;
  for (const RubricTest& test : rubric.tests) {
    if (test.visibility != Visibility::visible) {
      hidden += test.points;
      continue;
    }
    const char* remark = "";
    if (test.is_manual()) remark = "Marked by a person";
    if (test.ranking) remark = "Played among the class, so you cannot run it";
    if (!test.staff_opponent.empty()) remark = "Played against a bot of the staff's, so you cannot run it";
    table += fmt::format("| {} | {} | {} |\n", markdown_text(test.name), format_points(test.points), remark);
  }
  if (hidden > 0)
    table += fmt::format("| Hidden tests | {} | You cannot run them |\n", format_points(hidden));
  return table + fmt::format("| **In all** | **{}** | |\n", format_points(rubric.total()));
}

std::string deadline_words(const Deadline& deadline) {
  std::string words = deadline.due ? "It is due at " + text::format_moment(*deadline.due) + ".\n" : "";
  if (deadline.penalty == 0) return words;
  words += fmt::format("Late work loses {} of the full marks", format_share(deadline.penalty));
  if (deadline.per) {
    words += fmt::format(" for each period of {} that has begun, up to {}",
                         text::spelled_duration(*deadline.per), format_share(deadline.at_most));
  }
  return words + ".\n";
}

}  // namespace

std::string instructions(const Rubric& rubric, const std::vector<std::string>& starters) {
  const std::string bot = text::shell_word(starters.empty() ? "bot.cpp" : starters[0]);
  const Game& game = *rubric.game;
  const std::string game_word = game.hash().empty() ? game.name() : "./game";
  const std::string start =
      starters.empty() ? ""
                       : " Start from `" + text::joined(starters, "` or `") + "`, which is legal but weak.";
  return fmt::format(
      R"(# {title}

Write a bot for the game {game}.{start}
The rules are in {rules}. `arena --help` says where the manual is; begin with its tutorial.

## Try your bot

Run these in this folder. The first tells what is wrong, and gives a command that shows it again.

```sh
arena check {bot} --rubric rubric.yaml
arena match {bot} builtin:random{game_flag}
arena play {game_word} {bot}
```

## Points

{points}
Each move may take {move}. A bot has one thread, no files and no network.

## Hand it in

Upload the source of one bot, with any headers or modules of your own, and nothing compiled.
{entry}{deadline})",
      fmt::arg("title", markdown_text(rubric.title)), fmt::arg("game", game.name()), fmt::arg("start", start),
      fmt::arg("rules", game.kit() == nullptr ? "the manual's `games.md`" : '`' + game.name() + ".hpp`"),
      fmt::arg("bot", bot), fmt::arg("game_flag", game.hash().empty() ? "" : " --game ./game"),
      fmt::arg("game_word", game_word), fmt::arg("points", points_table(rubric)),
      fmt::arg("move", text::format_duration(rubric.limits.move)),
      fmt::arg("entry", rubric.entry.empty()
                            ? ""
                            : "If there are several, " + markdown_text(rubric.entry) + " is graded.\n"),
      fmt::arg("deadline", deadline_words(rubric.deadline)));
}

}  // namespace arena
