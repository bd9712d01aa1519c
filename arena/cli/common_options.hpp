#pragma once

#include "base/text/format.hpp"
#include "cli/command.hpp"
#include "players/bot.hpp"
#include "referee/limits.hpp"
#include "tournament/tournament.hpp"

// Options that several commands have, each with its reader.
namespace arena::cli {

inline const Option format_option{"--format", "table|json|csv", "How to print the results (default: table)"};
Format read_format(const Arguments& arguments);

inline const Option jobs_option{"-j,--jobs", "N", "How many cores to use (default: all)"};
int read_jobs(const Arguments& arguments);

inline const Option seed_option{"--seed", "N", "The seed for all chance"};
std::optional<std::uint64_t> read_seed(const Arguments& arguments);

inline const Option shard_option{"--shard", "I/N", "Play share I of N, for `arena merge` to join"};
Shard read_shard(const Arguments& arguments);

inline const Option sandbox_option{"--sandbox", "on|off",
                                   "off runs bots and the compiler unconfined, for debugging"};
Protections read_protections(const Arguments& arguments);

inline const Option exposure_option{"--allow-unprotected", "",
                                    "Go on where the sandbox cannot protect your files"};
// What a class's bots could do on this machine that they must not, if anything.
std::string why_unprotected(const Protections& protections);
// For a command that runs a class's work. Refuses a machine that cannot keep it from reading secrets.
Exposure read_exposure(const Arguments& arguments, const Protections& protections);

inline const Option game_option{"--game", "GAME", "The game, for when the bots do not tell"};
inline const Option stored_game_option{"--game", "GAME", "The folder of a game that you have not built here"};
// Prints any warning about it.
const Game& named_game(const config::Value& name);

// Null if the option is absent. From then on, runs and tokens of that game can be opened.
const Game* read_game_option(const Arguments& arguments);
Option game_argument();

inline const Option rules_option{"--rules", "YAML",
                                 "Rules, as in a config: 'cakes: 12'; or a file that has them"};
inline const Option limits_option{"--limits", "YAML",
                                  "Limits, as in a config: 'move: 1s'; or a file that has them"};
inline const Option packages_option{"--packages", "NAMES",
                                    "What Python bots may import, such as numpy,sklearn"};
Packages read_packages_option(const Arguments& arguments);
Limits read_limits_option(const Arguments& arguments);  // with those packages
inline const Option random_moves_option{"--random-moves", "N",
                                        "Begin each game of turns with so many random moves"};
// The map given for "rules"; empty if the option is absent.
config::Value read_section(const Arguments& arguments, const std::string& key);

constexpr Duration longest_time_out = std::chrono::minutes(40);                  // that Gradescope allows
Duration read_gradescopes_time_out(const Arguments& arguments, Duration usual);  // from --time-limit

// The command as it was typed, ready for a shell.
std::string command_line(const Arguments& arguments);

}  // namespace arena::cli
