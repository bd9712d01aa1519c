#include "grading/instructions.hpp"

#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/largest_cases.hpp"
#include "grading/test_rules.hpp"
#include "host/protocol.hpp"
#include "platforms/submissions.hpp"
#include "referee/game_clock.hpp"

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

std::string points_table(const Rubric& rubric, const std::set<std::string>& withheld_checks) {
  std::string table = "| Test | Points | |\n|---|---|---|\n";
  Points hidden = 0;
  for (const WrittenTest& written : written_tests(rubric)) {
    const RubricTest& test = written.test;
    if (!written.is_visible()) {
      hidden += test.points;
      continue;
    }
    const char* remark = "";
    if (test.is_manual()) remark = "Marked by a person";
    if (test.ranking) remark = "Played among the class, so you cannot run it";
    if (!test.staff_opponent.empty()) remark = "Played against a bot of the staff's, so you cannot run it";
    if (withheld_checks.contains(written.check))
      remark = "Judged by a check of the staff's, so you cannot run it";
    table += fmt::format("| {} | {} | {} |\n", markdown_text(test.name), format_points(test.points), remark);
  }
  if (hidden > 0)
    table += fmt::format("| Hidden tests | {} | You cannot run them |\n", format_points(hidden));
  return table + fmt::format("| **In all** | **{}** | |\n", format_points(rubric.total()));
}

Rows rows_of(const Limits& limits) {
  Rows rows;
  const auto add_time = [&](const char* what, std::optional<Duration> time) {
    if (time) rows.emplace_back(what, text::format_duration(*time));
  };
  add_time(limits.setup ? "Each move" : "Each move, and making your Player", limits.move_limit());
  if (!limits.move_limit()) rows.emplace_back("Each move", "None of its own");
  if (limits.late_moves > 0 && limits.move_limit())
    rows.emplace_back("Moves in a game that may take three times as long", text::grouped(limits.late_moves));
  add_time(limits.setup ? "All your moves in a game" : "All your moves in a game, and making your Player",
           limits.game);
  if (limits.increment > Duration{}) add_time("Added to that after each move", limits.increment);
  add_time("Making your Player", limits.setup);
  add_time("Destroying your Player", limits.move_limit().value_or(destructor_limit(limits)));
  add_time("Loading, with global variables and imports", limits.startup);
  rows.emplace_back("Memory", fmt::format("{}, and {} of stack", text::format_size(limits.memory),
                                          text::format_size(protocol::stack_size)));
  rows.emplace_back("Time-outs, after which the rest of that set of games is lost",
                    text::grouped(limits.timeouts));
  add_time("All your time in a set of games against one opponent", limits.pairing);
  if (!limits.packages.empty()) {
    rows.emplace_back("Packages that a Python bot may import. Install them to run it yourself",
                      text::joined(std::vector(limits.packages.begin(), limits.packages.end())));
  }
  return rows;
}

std::string limits_table(const Rubric& rubric) {
  std::string table = "| What | Limit |\n|---|---|\n";
  for (const auto& [what, limit] : limit_rows(rubric))
    table += fmt::format("| {} | {} |\n", markdown_text(what), markdown_text(limit));
  return table + "| On Gradescope, all the tests together | Four fifths of the assignment's time-out |\n";
}

std::string sizes_table(const Rubric& rubric) {
  std::string rows;
  for (const auto& [what, most] : largest_cases(rubric))
    rows +=
        fmt::format("| {} | {} |\n", text::replaced(text::printable(what), "|", "\\|"), text::grouped(most));
  if (rows.empty()) return rows;
  return "\nBe ready for rules as large as these. No test sets a larger one.\n\n| In the rules | At most "
         "|\n|---|---|\n" +
         rows;
}

}  // namespace

Rows limit_rows(const Rubric& rubric) {
  Rows table;
  const auto add = [&](const std::string& what, const std::string& limit) {
    table.emplace_back(what, limit);
  };
  const auto size = [](std::size_t bytes) { return text::format_size(static_cast<std::int64_t>(bytes)); };
  const Rows common = rows_of(rubric.limits);
  for (const auto& [what, limit] : common) add(what, limit);
  for (const WrittenTest& written : written_tests(rubric)) {
    const std::string test =
        written.is_visible() ? '"' + text::printable(written.test.name) + '"' : "a hidden test";
    for (const auto& row : rows_of(written.test.limits)) {
      if (std::ranges::count(common, row) == 0) add(fmt::format("{}, in {}", row.first, test), row.second);
    }
    const std::optional<Duration> budget = read_budget(written.keys);
    if (budget && !written.test.needs_checked_build)
      add("All your time in " + test, text::format_duration(*budget));
  }
  add("Source files", fmt::format("{}, of {} in all, with {} included files", source_count_limit,
                                  size(source_size_limit), text::grouped(include_count_limit)));
  const auto data_limit = rubric.loading_limits().files;
  add("Data files, such as a book or a model", size(data_limit) + " in all");
  add("Files of any kind",
      fmt::format("{}, in folders {} deep", text::grouped(entry_count_limit), folder_depth_limit));
  add("An archive",
      fmt::format("{}, or {} unpacked, with archives {} deep", size(archive_size_limit(data_limit)),
                  size(unpacked_size_limit(data_limit)), archive_nesting_limit));
  for (const Runtime* language : rubric.languages) {
    for (const auto& [what, limit] : language->build_limits) add(what, limit);
  }
  return table;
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

std::string instructions(const Rubric& rubric, const std::vector<std::string>& starters,
                         const std::set<std::string>& withheld_checks, const Practice& practice) {
  const std::string bot =
      text::shell_word(starters.empty() ? "bot" + rubric.languages.front()->extension() : starters[0]);
  const Game& game = *rubric.game;
  const std::string game_word = game.hash().empty() ? game.name() : "./game";
  const std::string start =
      starters.empty() ? ""
                       : " Start from `" + text::joined(starters, "` or `") + "`, which is legal but weak.";
  return fmt::format(
      R"(# {title}

{description}Write a bot for the game {game}.{start}
The rules are in {rules}. `arena --help` says where the manual is; begin with its tutorial.

## Try your bot

Run these in this folder. The first tells what is wrong, and gives a command that shows it again.

```sh
arena check {bot} --rubric rubric.yaml
arena match {bot} builtin:random{game_flag}{options}
arena play {game_word}{opponent}{options}
```

## Points

{points}
## Limits

These hold in every test, hidden ones too, unless a row names the test. Write in {languages}, with only the standard library, the arena's SDK and any packages below.
A bot has one thread, no input and no network. It can read only its own files, and what it writes to one is discarded.
If it has data files, keep them in a folder with its source, and name that folder in the commands above.

{limits}{sizes}
## Hand it in

Upload the source of one bot, with any headers, modules or data files of your own, and nothing compiled.
{entry}{deadline})",
      fmt::arg("title", markdown_text(rubric.title)),
      fmt::arg("description", rubric.description.empty() ? "" : rubric.description + "\n\n"),
      fmt::arg("game", game.name()), fmt::arg("start", start),
      fmt::arg("rules", game.kit().header.empty() ? "the manual's `docs/students/games.md`"
                                                  : '`' + game.kit().rules_file() + '`'),
      fmt::arg("bot", bot), fmt::arg("options", practice.options),
      fmt::arg("opponent", practice.is_alone ? "" : ' ' + bot),
      fmt::arg("game_flag", game.hash().empty() ? "" : " --game ./game"), fmt::arg("game_word", game_word),
      fmt::arg("points", points_table(rubric, withheld_checks)),
      fmt::arg("languages", rubric.language_names(" or ")), fmt::arg("limits", limits_table(rubric)),
      fmt::arg("sizes", sizes_table(rubric)),
      fmt::arg("entry", rubric.entry.empty()
                            ? ""
                            : "If there are several, " + markdown_text(rubric.entry) + " is graded.\n"),
      fmt::arg("deadline", deadline_words(rubric.deadline)));
}

}  // namespace arena
