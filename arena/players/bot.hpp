// Players turns what a user names into a bot that can take a seat: sources/ finds its files, its runtime
// builds them, and process/ runs the result in the sandbox. No bot's code runs in the arena's process.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "players/process/launcher.hpp"
#include "referee/limits.hpp"

namespace arena {

// A bot that is ready to play, or the reason why it never will be.
struct Bot {
  Program program;
  std::string hash;            // SHA-256 of its library file, or a hash of its sources
  std::string game;            // once it has been loaded
  std::optional<Fault> fault;  // with which it forfeits every game
  std::vector<std::string> notes;
  std::string warnings;  // the compiler's
  bool from_source = false;
  std::vector<std::string> build_notes{};
  std::size_t data_size = 0;
  std::string missed_file{};  // that it looked for as it loaded
};

constexpr std::string_view builtin_prefix = "builtin:";

std::vector<std::string> builtin_names(const Game& game);

// The library or source of "builtin:NAME"; a house bot has no file there. A name that the game does not have
// is an InputError.
fs::path builtin_path(std::string_view bot, const Game& game);

// The bot for a path that builtin_path gave, if the arena plays it itself.
std::optional<Bot> find_house_bot(const fs::path& path, const Game& game);

// Whether the path is a folder or a source file, rather than a library.
bool needs_building(const fs::path& path);

// The secrets of a command that plays this game: these, and the game's own.
std::vector<fs::path> with_secrets_of(const Game& game, std::vector<fs::path> secrets);

// Whether a command goes on where only the modes of its secrets could keep bots out, and do not.
enum class Exposure { refused, allowed };

// What all of a command's bots are built and run with.
struct BotFactory {
  // A refusal is an InputError.
  explicit BotFactory(const Protections& protections, const std::vector<fs::path>& secrets = {},
                      Exposure exposure = Exposure::refused);

  // These build, or copy to the cache. They run none of the bot's code.
  Bot prepare(const fs::path& path, BuildKind kind = BuildKind::optimised,
              std::size_t data_limit = largest_data_limit) const;
  Bot prepare(const Sources& sources, BuildKind kind = BuildKind::optimised) const;

  // Loads the bot once, to learn its game or why it does not load. If not even a sound bot loads on this
  // machine, throws a MachineError.
  void identify(Bot& bot, Launcher& launcher, const Limits& limits) const;

  // The bot of `arena doctor`, which needs no compiler.
  Program probe_program() const;

  Builder& builder(const Runtime& runtime) const { return *builders_.at(&runtime); }
  void distrust_earlier_proof() const;

  Cache cache;
  Sandbox sandbox;
  const Game* game = nullptr;       // once it is known; bots are built with what they need of it
  bool builds_checked_too = false;  // on a second core, to be found in the cache later

 private:
  std::map<const Runtime*, std::unique_ptr<Builder>> builders_;
};

// The load_error of a bot that plays another game, or nothing.
std::optional<Fault> wrong_game_fault(const Bot& bot, const std::string& game);

// What keeps the bot from playing this game at all: its own fault, or else the one above.
inline std::optional<Fault> fault_in_game(const Bot& bot, const std::string& game) {
  return bot.fault ? bot.fault : wrong_game_fault(bot, game);
}

}  // namespace arena
