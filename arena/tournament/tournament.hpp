#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "players/bot.hpp"
#include "referee/limits.hpp"

namespace arena {

constexpr std::int64_t seed_limit = INT64_MAX;
constexpr std::size_t bot_limit = 100'000;
constexpr int repeat_limit = 100'000'000;

// A bot that one or more entrants play with.
struct BotEntry {
  std::string source;  // as the user would type it: "builtin:perfect" or "class/ada.cpp"
  fs::path path;
  std::string named_at;  // where the user named it; empty if only a pattern matched it
  Bot bot;               // once prepared
};

struct Entrant {
  std::string name;
  std::string author;
  Plan plan;                        // either this,
  std::shared_ptr<BotEntry> entry;  // or this
  bool challenger = false;          // in a gauntlet
  bool withdrawn = false;           // in a stored run, but no longer in its config

  bool is_plan() const { return entry == nullptr; }
  const Fault* standing_fault() const { return entry && entry->bot.fault ? &*entry->bot.fault : nullptr; }
};

struct Shard {
  int index = 1;
  int count = 1;

  friend bool operator==(const Shard&, const Shard&) = default;
};

// All that decides a run's results. An entrant's place in the list is its id.
struct Tournament {
  std::string title;
  const Game* game = nullptr;
  std::shared_ptr<const Rules> rules;
  std::uint64_t seed = 0;
  int repeat = 1;
  Limits limits;
  bool gauntlet = false;
  Shard shard;
  std::vector<Entrant> entrants;
  std::vector<RejectedRow> rejected;

  std::int64_t games_per_pairing() const { return static_cast<std::int64_t>(rules->setup_count()) * repeat; }
  Setup setup(std::int64_t game_index) const {
    return rules->setup(static_cast<std::size_t>(game_index) % rules->setup_count());
  }
};

}  // namespace arena
