#include <fmt/core.h>

#include <arena/random.hpp>
#include <deque>
#include <iostream>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "players/process/bot_seat.hpp"
#include "plugins/catalog.hpp"
#include "referee/case.hpp"
#include "referee/story.hpp"
#include "tournament/config_file.hpp"
#include "tournament/entrant_list.hpp"

namespace arena::cli {
namespace {

struct PersonLeft : std::exception {};

void say(const std::string& line) { console::print(text::printable(line) + '\n'); }

// Asks until the answer is legal.
Message ask_person(const Game& game, const Setup& setup, const Call& call, const std::string& just_shown) {
  const Prompt prompt = game.prompt(setup, call);
  if (prompt.situation != just_shown) console::print(text::printable_lines(prompt.situation));
  for (std::string line;;) {
    console::print(text::printable(prompt.question) + ' ');
    const bool answered = static_cast<bool>(std::getline(std::cin, line));
    check_interrupt();
    if (!answered || isatty(STDIN_FILENO) == 0) say(line);
    if (!answered || text::lower(text::trim(line)) == "quit") throw PersonLeft();
    try {
      Message answer = game.parse_answer(setup, call, text::trim(line));
      const std::string objection = game.why_illegal(setup, call, answer);
      if (objection.empty()) return answer;
      say("That is not legal: you " + objection);
    } catch (const InputError& mistyped) {
      say(mistyped.what());
    }
  }
}

int play_person(const Arguments& arguments) {
  const Game& game = named_game(*arguments.value("GAME"));
  const std::uint64_t seed = read_seed(arguments).value_or(draw_seed());
  const Limits limits = read_limits_option(arguments);
  const std::shared_ptr<const Rules> rules = game.read_rules(read_section(arguments, "rules"), seed);
  const int random_moves = read_random_moves(arguments.value("--random-moves"), game);
  const Protections protections = read_protections(arguments);
  console::reporter().warn_of_each(protections.warnings());
  BotFactory factory(protections);
  const std::size_t sides = rules->sides();
  if (arguments.has("BOT") == (sides == 1)) {
    throw InputError(sides == 1 ? game.name() +
                                      " is played alone, so name no BOT. To watch a bot, use `arena match` "
                                      "with --out, and then `arena replay`."
                                : "name the BOT to play against, such as builtin:random");
  }
  Launcher launcher(factory.sandbox);
  const NamedBots named = prepare_named_bots(arguments.all("BOT"), &game, factory, limits);
  if (named.entries.size() >= sides)
    throw InputError(fmt::format("under these rules you have only {}",
                                 text::counted(static_cast<std::int64_t>(sides) - 1, "opponent")));

  // The bots take the first sides, as often each as it takes to fill them.
  std::deque<BotSeat> bots;
  Seating seating;
  Names names;
  std::unordered_set<std::string> taken;
  for (Side side = 0; side + 1 < sides; ++side) {
    const BotEntry& entry = *named.entries[side % named.entries.size()];
    if (const auto fault = fault_in_game(entry.bot, game.name()))
      throw InputError(std::string(text::trim(describe_fault(entry.source, *fault))));
    seating.seats.push_back(&bots.emplace_back(launcher, entry.bot.program, limits));
    seating.seeds.push_back(Digest().add(seed + side).number());
    names.push_back(claim_name(entry.source, taken));
  }

  // One of the later setups, which are the larger; and where they come in pairs, the one that favours side 1.
  const std::size_t count = rules->setup_count();
  Random chance(seed);
  Setup setup = rules->with_chance(
      rules->setup(sides == 2 ? count - 1 - chance() % ((count + 3) / 4) * 2 : chance() % count), 0);
  if (random_moves > 0) setup = game.after_random_moves(setup, random_moves, chance);
  std::string just_shown;
  FunctionSeat person([&](const Call& call) { return ask_person(game, setup, call, just_shown); });
  seating.seats.push_back(&person);
  names.emplace_back("You");
  say(game.describe_setup(setup, names) + " (Type quit to stop.)");
  try {
    const GameRecord record = play_game(game, setup, seating, [&](const Step& step) {
      if (step.is_secret && step.side != sides - 1) return;
      if (!step.is_fault || sides > 2 || game.traits().rank_by == RankBy::points) say(sentence(step, names));
      console::print(just_shown = board_lines(step.board, game.axes(setup)));
    });
    for (Side side = 0; side < bots.size(); ++side) {
      if (!record.faults[side]) continue;
      const Case again = case_of(game, setup, record, side, seating.seed(side), limits);
      console::print(describe_fault(names[side], *record.faults[side]) + "  reproduce: " +
                     replay_command(named.entries[side % named.entries.size()]->source, again) + '\n');
    }
    say(verdict(record, names));
  } catch (const PersonLeft&) {
    say("You left the game.");
  }
  return 0;
}

}  // namespace

Command play_command() {
  return {"play",
          "Play against a bot yourself",
          {"arena play cakes builtin:perfect", "arena play cakes mybot.cpp --rules 'cakes: 12'"},
          {game_argument(),
           {"BOT", "", "Your opponents; none in a game for one", Option::Need::any_number},
           rules_option,
           limits_option,
           packages_option,
           random_moves_option,
           seed_option,
           sandbox_option},
          play_person};
}

}  // namespace arena::cli
