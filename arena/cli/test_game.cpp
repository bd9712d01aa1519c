#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "grading/rubric.hpp"
#include "platforms/starter.hpp"
#include "plugins/catalog.hpp"
#include "plugins/guard.hpp"
#include "plugins/self_test.hpp"
#include "referee/story.hpp"

namespace arena::cli {
namespace {

// A starter that does not build would fail every student, and so would a rubric that cannot be read.
void try_starter_and_rubric(const Game& game, const Protections& protections) {
  for (const Runtime* runtime : runtimes()) {
    fs::path file = game.kit().starter.string() + runtime->extension();
    const TemporaryFolder folder;
    // The general ones try the header that the arena has written, and the rules inside a bot.
    if (!fs::exists(file) && !game.kit().python_rules.empty())
      write_file(file = folder.path() / file.filename(), find_starter(game, *runtime).value_or(""));
    if (!fs::exists(file)) continue;
    BotFactory factory(protections);
    const NamedBots starter = prepare_named_bots({file}, &game, factory, Limits());
    if (const auto fault = fault_in_game(starter.entries[0]->bot, game.name()))
      throw GameError(game.name(), "has a starter that cannot play",
                      describe_fault(file.filename().string(), *fault));
  }
  if (game.kit().rules_library && game.kit().find(game.kit().header) != nullptr) game.kit().rules_library();
  try {
    if (fs::exists(game.kit().rubric)) read_usual_rubric(game);
  } catch (const InputError& error) {
    throw GameError(game.name(), "has a rubric that cannot be used", error.what());
  }
}

int test_game(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const Protections protections = read_protections(arguments);
  const auto games = arguments.value("--games");
  RandomGames plan{games ? games->integer(1, 100'000'000) : 1000, 0, read_seed(arguments).value_or(1),
                   read_jobs(arguments), true};
  plan.moves = 1000 * plan.games;

  plugin::set_status_of_game_failure(1);
  std::string name = arguments.text("GAME");
  RandomGames played;
  std::string mistake;
  try {
    const Game& game = named_game(*arguments.value("GAME"));
    name = game.name();
    const std::shared_ptr<const Rules> rules = game.read_rules(read_section(arguments, "rules"), plan.seed);
    require_repeatable_rules(game, *rules, plan.seed);
    played = play_random_games(game, *rules, plan);
    if (!game.hash().empty()) try_starter_and_rubric(game, protections);
  } catch (const GameError& error) {
    mistake = text::trim(error.what());
  }

  const std::string summary =
      fmt::format("Found no mistake in {}, in {} of {}, each played twice.", name,
                  text::counted(played.games, "random game"), text::counted(played.moves, "move"));
  const Json json{{"game", name},
                  {"passed", mistake.empty()},
                  {"mistake", mistake.empty() ? Json() : Json(mistake)},
                  {"games", played.games},
                  {"moves", played.moves}};
  if (format == Format::table)
    console::print(text::printable_lines(mistake.empty() ? summary : mistake) + '\n');
  if (format == Format::json) console::print(text::json_line(json) + '\n');
  if (format == Format::csv) {
    console::print(fmt::format("game,passed,mistake,games,moves\n{},{},{},{},{}\n", text::csv_cell(name),
                               mistake.empty(), text::csv_cell(mistake), played.games, played.moves));
  }
  return mistake.empty() ? 0 : 1;
}

}  // namespace

Command test_game_command() {
  return {"test-game",
          "Look for mistakes in a game itself, by playing it at random",
          {"arena test-game ./mygame", "arena test-game connect --rules '{columns: 9, gravity: false}'"},
          {game_argument(),
           {"--games", "N", "How many games to play (default: 1000)"},
           rules_option,
           seed_option,
           jobs_option,
           format_option,
           sandbox_option},
          test_game};
}

}  // namespace arena::cli
