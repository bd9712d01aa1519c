#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "players/bot.hpp"
#include "players/runtimes/gather.hpp"
#include "referee/story.hpp"
#include "tournament/entrant_list.hpp"

namespace arena::cli {
namespace {

// A bot's folder may have a game.cpp too.
bool is_game_folder(const fs::path& path) {
  return fs::is_regular_file(path / "game.cpp") &&
         read_file(path / "game.cpp", source_size_limit).find("ARENA_GAME(") != std::string::npos;
}

int build_library(const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.given.at("SOURCE");
  const fs::path target = arguments.value("--output")->path();
  if (needs_building(target) || target.extension().string().starts_with(".h")) {
    throw InputError(target.string() +
                     ": -o names a source file or a folder; name the library to write, such as bot.so");
  }
  const bool is_game = names.size() == 1 && is_game_folder(names[0]);
  const Protections protections = read_protections(arguments);
  console::reporter().warn_of_each(protections.warnings());
  BotFactory factory(protections);
  factory.game = read_game_option(arguments);
  const std::string name = text::joined(names);
  Bot bot;
  try {
    const Sources sources = is_game ? gather_sources({fs::path(names[0]) / "game.cpp"})
                                    : gather_sources({names.begin(), names.end()});
    if (const Runtime& runtime = runtime_of(sources); !runtime.is_compiled)
      throw InputError(fmt::format("{} is a {} bot, which needs no building", name, runtime.name));
    bot = factory.prepare(sources, is_game ? BuildKind::game : BuildKind::optimised);
  } catch (const UnusableSources& error) {
    if (std::ranges::none_of(
            names, [](const fs::path& path) { return needs_building(path) || is_header_name(path); }))
      throw InputError(
          names[0] + ' ' +
          (names[0].ends_with(".so") ? "is not source; a library needs no building" : not_a_bot(names[0])));
    console::note(fmt::format("{} cannot be built: {}.", name, error.what()));
    return 1;
  }
  console::reporter().warn_of_each(bot.notes);
  console::reporter().warn_of_each(bot.build_notes);
  if (bot.fault) {
    console::note(text::trim(describe_fault(name, *bot.fault)));
    return 1;
  }
  if (!bot.warnings.empty()) console::note(text::trim(bot.warnings));
  make_folders(target.parent_path());
  write_file(target, Cache::read(bot.program.file));
  // It is not loaded: that would run it unconfined, and whoever builds a folder may take it for a bot's.
  if (is_game) {
    console::note(text::printable(fmt::format(
        "Built {}, a game. Keep its header, starter.cpp and rubric.yaml beside it.", target.string())));
    return 0;
  }

  Launcher launcher(factory.sandbox);
  factory.identify(bot, launcher, Limits());
  if (bot.fault) console::warn(fmt::format("{} was built, but it {}", target.string(), bot.fault->cause));
  if (!bot.fault)
    console::note(text::printable(fmt::format("Built {}, a bot for {}.", target.string(), bot.game)));
  return 0;
}

}  // namespace

Command build_command() {
  return {"build",
          "Compile a bot, or a game, into a library",
          {"arena build mybot.cpp -o mybot.so"},
          {{"SOURCE", "", "Source files, or a folder of them", Option::Need::one_or_more},
           {"-o,--output", "LIBRARY", "The library to write", Option::Need::required},
           {"--game", "GAME", "The game whose header the bot includes"},
           sandbox_option},
          build_library};
}

}  // namespace arena::cli
