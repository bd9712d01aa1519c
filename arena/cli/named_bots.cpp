#include "cli/named_bots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "base/text/words.hpp"
#include "cli/console.hpp"
#include "games/registry.hpp"
#include "platforms/starter.hpp"
#include "players/runtimes/gather.hpp"
#include "plugins/catalog.hpp"
#include "referee/story.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/preparation.hpp"

namespace arena::cli {
namespace {

// Older games come first: builtin:perfect has always meant cakes, and builtin:searcher connect.
template <class Fits>
const Game* only_game_that(Fits fits) {
  std::vector<const Game*> fitting;
  std::ranges::copy_if(games(), std::back_inserter(fitting), fits);
  for (const bool is_reserved : {true, false}) {
    for (const std::string& name : fitting.empty() ? bundled_game_names() : std::vector<std::string>()) {
      try {
        if (is_reserved_name(name) == is_reserved && fits(find_game(name)))
          fitting.push_back(find_game(name));
      } catch (const MachineError&) {
        // Its language is missing here, which only those who name that game need to hear.
      }
    }
  }
  return fitting.size() == 1 ? fitting[0] : nullptr;
}

const Game* game_of_builtin(const std::string& bot) {
  const std::string name = bot.substr(builtin_prefix.size());
  std::vector<std::string> all;
  const Game* game = only_game_that([&](const Game* candidate) {
    const std::vector<std::string> names = builtin_names(*candidate);
    all.insert(all.end(), names.begin(), names.end());
    return std::count(names.begin(), names.end(), name) > 0;
  });
  if (std::count(all.begin(), all.end(), name) > 0) return game;
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  throw InputError(
      fmt::format("there is no bundled bot {}; {}", text::in_quotes(name), text::suggestion(name, all)));
}

// So that a name without its builtin: is told so.
const Game* game_that_bundles(const std::string& bot) {
  const auto found = std::ranges::find_if(
      games(), [&](const Game* game) { return std::ranges::count(builtin_names(*game), bot) > 0; });
  return found == games().end() ? nullptr : *found;
}

const Game* game_mentioned_in(const fs::path& path) {
  Sources sources;
  try {
    sources = gather_sources({path});
  } catch (const std::runtime_error&) {
    return nullptr;  // the bot's own fault says why it has no sources
  }
  std::string code;
  for (const SourceFile& file : sources.files) code += file.bytes;
  return only_game_that([&](const Game* game) { return runtime_of(sources).mentions(code, *game); });
}

// `entries` are prepared, but null for the bundled bots.
const Game* tell_game(const std::vector<std::string>& bots,
                      const std::vector<std::shared_ptr<BotEntry>>& entries) {
  for (const auto& entry : entries) {
    if (!entry || entry->bot.fault) continue;
    if (entry->bot.game.empty()) continue;  // it suits any game that has a header
    if (is_bundled_game(entry->bot.game)) return find_game(entry->bot.game);
    throw InputError(
        fmt::format("{} is a bot for {}, which is no bundled game; add --game with the folder of that game",
                    entry->source, text::in_quotes(entry->bot.game)));
  }
  const auto suits_many_games = [](const auto& entry) { return entry && !entry->bot.fault; };
  if (std::ranges::any_of(entries, suits_many_games)) return nullptr;
  const Game* mentioned = nullptr;
  for (const auto& entry : entries) {
    if (mentioned == nullptr && entry && needs_building(entry->path))
      mentioned = game_mentioned_in(entry->path);
  }
  // A bot may have failed only for want of its game's header.
  if (mentioned != nullptr && !mentioned->kit().header.empty()) return mentioned;
  for (const std::string& bot : bots) {
    const Game* game = bot.starts_with(builtin_prefix) ? game_of_builtin(bot) : nullptr;
    if (game != nullptr) return game;
  }
  return mentioned;
}

}  // namespace

bool take_meant_bot(BotEntry& entry, const Game& game, const Limits& limits) {
  if (entry.sources || !fs::is_directory(entry.path)) return false;
  Submission upload = read_submission(entry.path, limits.files);
  const std::string before = upload.sources ? upload.sources->hash() : "";
  pass_over_starter(game, upload);
  if (!upload.sources || upload.sources->hash() == before) return false;
  entry.sources = std::move(upload.sources);
  entry.sources->notes = {upload.notes.back()};
  return true;
}

NamedBots prepare_named_bots(const std::vector<std::string>& bots, const Game* game, BotFactory& factory,
                             const Limits& limits) {
  NamedBots named{game, std::vector<std::shared_ptr<BotEntry>>(bots.size())};
  const auto prepare_those = [&](bool builtin) {
    std::vector<BotEntry*> entries;
    for (std::size_t i = 0; i < bots.size(); ++i) {
      if (bots[i].starts_with(builtin_prefix) != builtin) continue;
      named.entries[i] = read_bot_entry(config::scalar_value(bots[i], "BOT"),
                                        named.game != nullptr ? named.game : game_that_bundles(bots[i]));
      if (named.game != nullptr) take_meant_bot(*named.entries[i], *named.game, limits);
      entries.push_back(named.entries[i].get());
    }
    prepare_bots(entries, factory, limits, default_jobs(), console::reporter());
  };

  factory.game = game;
  prepare_those(false);
  if (game == nullptr) factory.game = named.game = tell_game(bots, named.entries);
  const auto is_starter = [&](const auto& entry) {
    return entry && take_meant_bot(*entry, *named.game, limits);
  };
  if (game == nullptr && named.game != nullptr &&
      (!named.game->kit().header.empty() || std::ranges::any_of(named.entries, is_starter)))
    prepare_those(false);  // now that the game is known
  if (named.game != nullptr) prepare_those(true);
  return named;
}

std::string explain_unknown_game(const NamedBots& bots) {
  std::string explanation;
  for (const auto& entry : bots.entries) {
    if (entry && entry->bot.fault) explanation += describe_fault(entry->source, *entry->bot.fault);
  }
  if (!explanation.empty())
    return explanation +
           "If it is a bot for a game of your course's own, add --game with the folder of that game.";
  return "The game cannot be told from the bots; add --game " + text::joined(bundled_game_names(), "|") +
         ", or with the folder of a game.";
}

}  // namespace arena::cli
