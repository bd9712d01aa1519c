#include "cli/named_bots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "base/text/words.hpp"
#include "games/registry.hpp"
#include "referee/story.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/preparation.hpp"

namespace arena::cli {
namespace {

template <class Fits>
const Game* only_game_that(Fits fits) {
  if (std::count_if(games().begin(), games().end(), fits) != 1) return nullptr;
  return *std::find_if(games().begin(), games().end(), fits);
}

const Game* game_of_builtin(const std::string& bot) {
  const std::string name = bot.substr(builtin_prefix.size());
  std::vector<std::string> all;
  const Game* game = only_game_that([&](const Game* candidate) {
    const std::vector<std::string> names = builtin_names(candidate->name());
    all.insert(all.end(), names.begin(), names.end());
    return std::count(names.begin(), names.end(), name) > 0;
  });
  if (std::count(all.begin(), all.end(), name) > 0) return game;
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  throw InputError(
      fmt::format("there is no bundled bot {}; {}", text::in_quotes(name), text::suggestion(name, all)));
}

const Game* game_mentioned_in(const fs::path& path) {
  std::string source;
  try {
    for (const SourceFile& file : gather_sources({path}).files) source += file.bytes;
  } catch (const std::runtime_error&) {
    return nullptr;  // the bot's own fault says why it has no sources
  }
  return only_game_that([&](const Game* game) {
    return source.find("arena::" + game->name()) != std::string::npos ||
           source.find(game->name() + "::") != std::string::npos;
  });
}

}  // namespace

NamedBots prepare_named_bots(const std::vector<std::string>& bots, const Game* game, BotFactory& factory,
                             const Limits& limits) {
  NamedBots named{game, std::vector<std::shared_ptr<BotEntry>>(bots.size())};
  const auto prepare_those = [&](bool builtin) {
    std::vector<BotEntry*> entries;
    for (std::size_t i = 0; i < bots.size(); ++i) {
      if (bots[i].starts_with(builtin_prefix) != builtin) continue;
      named.entries[i] =
          read_bot_entry(config::scalar_value(bots[i], "BOT"), builtin ? named.game->name() : "");
      entries.push_back(named.entries[i].get());
    }
    prepare_bots(entries, factory, limits, default_jobs());
  };

  prepare_those(false);
  for (const auto& entry : named.entries) {
    if (named.game == nullptr && entry) named.game = find_game(entry->bot.game);
  }
  for (const std::string& bot : bots) {
    if (named.game == nullptr && bot.starts_with(builtin_prefix)) named.game = game_of_builtin(bot);
  }
  for (const auto& entry : named.entries) {
    if (named.game == nullptr && entry && needs_building(entry->path))
      named.game = game_mentioned_in(entry->path);
  }
  if (named.game != nullptr) prepare_those(true);
  return named;
}

const Game* read_game_option(const Arguments& arguments) {
  const auto game = arguments.value("--game");
  return game ? &read_game(*game) : nullptr;
}

std::string explain_unknown_game(const NamedBots& bots) {
  std::string explanation;
  for (const auto& entry : bots.entries) {
    if (entry && entry->bot.fault) explanation += describe_fault(entry->source, *entry->bot.fault);
  }
  return explanation + "The game cannot be told from the bots; add --game " +
         text::joined(game_names(), "|") + '.';
}

}  // namespace arena::cli
