#include <fmt/core.h>

#include <algorithm>

#include "cli/common_options.hpp"

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "league/folder.hpp"
#include "output/replay/checked_play.hpp"
#include "output/replay/narration.hpp"
#include "output/replay/reproduction.hpp"
#include "output/replay/unconfined_seat.hpp"
#include "plugins/catalog.hpp"
#include "referee/check.hpp"
#include "referee/story.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/preparation.hpp"
#include "tournament/store/queries.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::cli {
namespace {

struct GameOfARun {
  Tournament tournament;
  StoredGame game;
};

GameOfARun load_named_game(const Arguments& arguments) {
  const std::int64_t id = arguments.value("GAME_ID")->integer(1, INT64_MAX);
  read_game_option(arguments);
  const Database database = league::open_run_or_edition(league::latest_run(arguments.text("DIR")), false);
  const Tournament tournament = load_tournament(database);
  const std::optional<StoredGame> stored = load_game(database, tournament, id);
  if (!stored) {
    const auto [first, last] = game_id_range(database);
    throw InputError(
        fmt::format("{}: this run has no game {}{}", arguments.text("DIR"), id,
                    last == 0 ? "" : fmt::format("; its stored games lie between {} and {}", first, last)));
  }
  return {tournament, *stored};
}

void replay_stored_game(const Arguments& arguments, Format format) {
  const auto [tournament, stored] = load_named_game(arguments);
  Names names = names_of(tournament, stored.pairing);
  std::unordered_set<std::string> taken;
  for (std::string& name : names) name = claim_name(name, taken);  // one bot may have several seats
  Narration narration{*tournament.game, stored.setup, names, stored.record};
  narration.shows_all_boards = arguments.has("--boards");
  for (Side side = 0; side < narration.sides.size(); ++side) {
    narration.sides[side] = {stored.output[side], stored.output_was_cut[side],
                             replay_command(tournament, stored, side),
                             to_token(case_of(tournament, stored, side))};
  }
  if (format == Format::table)
    console::print(text::printable(fmt::format("Game {}: {}", stored.id, text::joined(names, " against "))) +
                   '\n');
  console::print(narrate(narration, console::output(format)));
}

// For the side that made that move, or failed to.
Case case_from_move(const Arguments& arguments, std::size_t& number) {
  const auto [tournament, stored] = load_named_game(arguments);
  const std::vector<Turn>& turns = stored.record.turns;
  std::map<std::size_t, Side> movers;
  for (const Turn& turn : turns) movers.emplace(movers.size() + 1, turn.side);
  for (const Step& step : retell(*tournament.game, stored.setup, stored.record, effort::none).steps) {
    if (step.is_fault && step.move > 0) movers.emplace(step.move, step.side.value());
  }
  if (movers.empty()) throw InputError("--move: nobody was asked for a move in this game");
  number = static_cast<std::size_t>(arguments.value("--move")->integer(1, std::ssize(movers)));
  const Side side = movers.at(number);
  Case one_case = case_of(tournament, stored, side);
  one_case.earlier_games = 0;
  for (const Turn& turn : std::span(turns).first(number - 1)) {
    if (turn.side == side) one_case.played_for_it.push_back(turn.answer);
  }
  return one_case;
}

Reproduction reproduce_confined(const Game& game, const Case& one_case, BotFactory& factory, Bot& bot,
                                std::vector<OutputPiece>& output) {
  Launcher launcher(factory.sandbox);
  factory.identify(bot, launcher, one_case.limits);
  bot.fault = fault_in_game(bot, game.name());
  if (bot.fault) return {};
  const Rebuild rebuild = rebuild_of(factory, bot);
  if (one_case.needs_checks && !bot.from_source)
    console::warn("run-time checks found this case; they need the bot's source, not a library");
  BotSeat seat(launcher, program_for(game, one_case, bot.program, rebuild, launcher), one_case.limits);
  Reproduction played = reproduce(game, one_case, seat, [&](std::int64_t number) {
    if (number == 1) seat.restart();
    seat.number_next_game(number);
  });
  output = seat.output().pieces();
  std::erase_if(output, [&](const OutputPiece& piece) { return piece.game != played.number; });
  for (OutputPiece& piece : output)
    piece.call += game.traits().remembers_calls ? 0 : std::ssize(one_case.played_for_it);
  if (std::optional<Fault>& fault = played.record.faults[one_case.side]; fault && !one_case.needs_checks)
    find_cause_of_crash(*fault, game, one_case, rebuild, launcher);
  for (const std::string& habit : describe_habits(seat.habits() & protocol::unrepeatable_habits))
    console::note("About the bot: " + habit);
  return played;
}

void announce_unconfined(const Arguments& arguments, const Bot& bot) {
  console::warn(
      "this bot runs unconfined, with no sandbox and no clock. Do this only with code that you trust.");
  if (arguments.has("--debug") && !is_being_debugged())
    console::note(bot.program.runtime->debugging_advice(command_line(arguments)) + '\n');
}

// A game that the user names may be a later version of the token's.
const Game& game_of(const Case& one_case, const Game* named) {
  const bool is_a_version = named != nullptr && one_case.game.starts_with(named->name() + '@');
  const Game* game = is_a_version ? named : find_game(one_case.game);
  if (game == nullptr) throw InputError("--case: this token " + explain_missing_game(one_case.game));
  if (!game->is_setup(one_case.setup) || one_case.side >= game->sides_in(one_case.setup))
    throw InputError("--case: this token is for a game or rules that this arena does not have");
  if (game->id() != one_case.game)
    console::warn(fmt::format("this token is from {}, and the game is now {}", one_case.game, game->id()));
  return *game;
}

void replay_case(const Arguments& arguments, Format format) {
  std::size_t handed_move = 0;
  Case one_case = arguments.has("--case") ? from_token(text::trim(arguments.text("--case")))
                                          : case_from_move(arguments, handed_move);
  one_case.limits.packages.merge(read_packages_option(arguments));
  const Game* game = &game_of(one_case, read_game_option(arguments));
  const std::shared_ptr<BotEntry> entry = read_bot_entry(*arguments.value("--bot"), game);
  take_meant_bot(*entry, *game, one_case.limits);
  BuildKind kind = arguments.has("--debug") ? BuildKind::debug : BuildKind::optimised;
  if (arguments.has("--sanitize")) kind = BuildKind::sanitized;
  if (kind == BuildKind::sanitized && !needs_building(entry->path))
    throw InputError("--sanitize rebuilds the bot, so --bot must name its source, not a library");

  const bool is_house_bot = entry->bot.program.house_bot != nullptr;
  if (kind == BuildKind::debug && is_house_bot)
    throw InputError("--debug: the arena plays " + entry->source + " itself, so it has no code to debug");

  const Protections protections = read_protections(arguments);
  console::reporter().warn_of_each(protections.warnings());
  BotFactory factory(protections);
  factory.game = game;
  Bot bot = build_entry(*entry, factory, kind);
  console::reporter().warn_of_each(bot.notes);
  const Runtime& runtime = *bot.program.runtime;
  if (kind == BuildKind::sanitized && !runtime.is_compiled)
    throw InputError(fmt::format("--sanitize is for {}; {} finds a bad index by itself. Use --debug and {}.",
                                 default_runtime().name, runtime.name, runtime.debugger));
  std::vector<OutputPiece> output;
  Reproduction played;
  if (kind == BuildKind::optimised) {
    played = reproduce_confined(*game, one_case, factory, bot, output);
  } else if (!bot.fault) {
    announce_unconfined(arguments, bot);
    UnconfinedSeat seat(bot.program, game->name(), one_case.limits,
                        kind == BuildKind::sanitized ? sanitizer_environment() : std::vector<std::string>());
    played = reproduce(*game, one_case, seat, {});
  }
  if (bot.fault) {
    FunctionSeat others([&](const Call& call) { return game->good_answer(one_case.setup, call); });
    Seating seating{.seats = {&others}, .rank_by = one_case.rank_by, .forfeits = Faults(one_case.side)};
    seating.forfeits.push_back(bot.fault);
    played.setup = one_case.setup;
    played.record = play_game(*game, one_case.setup, seating);
  }
  if (played.earlier_games() > 0) {
    console::note(fmt::format(
        "By itself, the game went right. This is what happened after {} in the same process; look for\n"
        "global or static variables that keep what an earlier game left in them.\n",
        text::counted(played.earlier_games(), "other game")));
  }
  Narration narration{*game, played.setup, feedback_names(one_case.side, played.record.sides()),
                      played.record};
  if (bot.fault) {
    std::erase_if(narration.story.steps, [](const Step& step) { return !step.is_fault; });
    narration.story.sight = {};
  }
  narration.handed_move = handed_move;
  narration.left_record_at = played.left_record_at;
  narration.shows_all_boards = arguments.has("--boards");
  narration.sides[one_case.side].output = output;
  narration.abridged_for = one_case.side;
  console::print(narrate(narration, console::output(format)));

  const std::optional<Fault>& fault = played.record.faults[one_case.side];
  if (one_case.ended_in_fault && !fault) console::note("The bot did not fault this time.");
  if (fault && fault->kind == FaultKind::crash && kind == BuildKind::optimised && bot.program.source_map &&
      !one_case.needs_checks)
    console::note(fmt::format("\nAdd --sanitize to look for bad pointers too, or --debug to use {}.",
                              runtime.debugger));
}

int replay(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const auto count = [&](std::initializer_list<const char*> keys) {
    return std::count_if(keys.begin(), keys.end(), [&](const char* key) { return arguments.has(key); });
  };
  if (count({"--debug", "--sanitize"}) == 2) throw InputError("choose one of --debug and --sanitize");
  if (count({"DIR", "GAME_ID"}) == 2 && count({"--bot", "--case", "--move", "--debug", "--sanitize"}) == 0) {
    replay_stored_game(arguments, format);
  } else if ((count({"--bot", "--case"}) == 2 && count({"DIR", "--move"}) == 0) ||
             (count({"DIR", "GAME_ID", "--bot", "--move"}) == 4 && !arguments.has("--case"))) {
    replay_case(arguments, format);
  } else {
    throw InputError(
        "give DIR GAME_ID to show a game, with --bot BOT --move N to hand it to a bot; or else --bot BOT "
        "--case TOKEN. See `arena replay --help`.");
  }
  return 0;
}

}  // namespace

Command replay_game_command() {
  return {"replay",
          "Show a stored game move by move, or put a bot through one again",
          {"arena replay runs/class 412", "arena replay runs/class 412 --bot mybot.py --move 17 --debug",
           "arena replay --bot mybot.cpp --case TOKEN --sanitize"},
          {{"DIR", "", "A run's folder"},
           {"GAME_ID", "", "One of its games"},
           {"--bot", "BOT", "The bot to put through the case"},
           {"--case", "TOKEN", "From the report of a fault or a failed test"},
           {"--move", "N", "Hand the stored game to BOT at this move"},
           {"--boards", "", "Show the board after every move"},
           {"--debug", "", "With no sandbox or clock, and ready for gdb or breakpoint()"},
           {"--sanitize", "", "Unconfined, and rebuilt to report the line of a bad index or pointer"},
           packages_option,
           stored_game_option,
           format_option,
           sandbox_option},
          replay};
}

}  // namespace arena::cli
