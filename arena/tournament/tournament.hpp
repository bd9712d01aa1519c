// A tournament is entrants, rules and a format. This module reads one from a config, prepares its bots,
// schedules its pairings and plays one; store/ keeps the games, and run/ plays those that are missing.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platforms/student.hpp"
#include "players/bot.hpp"
#include "players/runtimes/defines.hpp"
#include "referee/limits.hpp"

namespace arena {

constexpr std::int64_t seed_limit = INT64_MAX;
constexpr std::size_t bot_limit = 100'000;
constexpr int repeat_limit = 100'000'000;
constexpr int most_random_moves = 1000;

// A bot that one or more entrants play with.
struct BotEntry {
  std::string
      source;  // as the user would type it: "builtin:perfect" or "class/ada.cpp"; empty if there is none
  fs::path path;
  std::string named_at;  // where the user named it; empty if only a pattern matched it
  Bot bot;               // once prepared

  std::optional<Sources> sources{};  // where they are not simply those at `path`
  Defines defines{};                 // which are in `sources` already
  bool is_upload = false;            // from the download at `path`; one without sources has its fault
  std::vector<Student> students{};   // whose upload it is
  std::size_t folders_in_name = 0;   // at least
  std::string layout{};              // of that download
  // For when it is first loaded: the widest of the limits that its entrants have of their own.
  Limits widest{.startup = {}, .memory = 0, .files = 0};

  bool is_bundled() const { return source.starts_with(builtin_prefix); }
};

struct Entrant {
  std::string name;
  std::string author;
  Plan plan;                               // either this,
  std::shared_ptr<BotEntry> entry;         // or this
  bool challenger = false;                 // in a gauntlet
  bool withdrawn = false;                  // in a stored run, but no longer in its config
  std::int64_t seeding = 0;                // in a knockout, from 1 for the favourite
  std::shared_ptr<const Limits> limits{};  // in place of the tournament's
  bool is_benchmark = false;               // it plays, but has no rank
  bool climbs = true;                      // in a ladder, it is still to be given its pairings

  bool is_plan() const { return entry == nullptr; }
  std::string own_limits() const { return limits ? limits->json() : ""; }
  const Fault* standing_fault() const { return entry && entry->bot.fault ? &*entry->bot.fault : nullptr; }
};

struct Shard {
  int index = 1;
  int count = 1;

  friend bool operator==(const Shard&, const Shard&) = default;
};

// A secret seed that stands in for the tournament's own in some of its pairings. None is the tournament's.
using Draw = std::optional<std::uint64_t>;

using Company = std::vector<std::size_t>;  // the entrants at one table, by side

// The games of the entrants at one table. Sides come from the names, so the order of a config changes no
// result.
struct Pairing {
  std::int64_t id = 0;
  Company entrants{};
  int round = 0;
  Draw draw{};
  bool is_play_off = false;  // of the pairing before it
};

class TournamentFormat;
extern const TournamentFormat* const round_robin_format;
extern const TournamentFormat* const gauntlet_format;
extern const TournamentFormat* const swiss_format;
extern const TournamentFormat* const knockout_format;
extern const TournamentFormat* const ladder_format;
extern const TournamentFormat* const tables_format;

// Of what a pattern matches. A lasting name has the path from the first wildcard on, so that it does not pass
// to another's file when entrants come and go.
enum class Naming { shortest, lasting };

// All that decides a run's results. An entrant's place in the list is its id.
struct Tournament {
  std::string title;
  const Game* game = nullptr;
  std::shared_ptr<const Rules> rules;
  std::uint64_t seed = 0;
  int repeat = 1;
  Limits limits;
  const TournamentFormat* format = round_robin_format;
  Shard shard;
  std::vector<Entrant> entrants;
  std::vector<RejectedRow> rejected;
  int rounds = 1;
  int random_moves = 0;  // with which each game begins
  RankBy rank_by = RankBy::wins;
  bool has_own_title = false;  // or else it is named after its file
  fs::path started_in{};       // what its bots' paths are relative to; empty if that is not known

  // Entrants who play alike meet the same chance: a bot's seed does not depend on its opponent, and neither
  // it nor a referee's depends on the side that the names give.
  bool has_common_seeds = false;
  bool ends_when_decided = false;  // so its length depends on its results
  // What seats the rounds beside their scores. A stored run keeps these for as long as it keeps its rounds.
  Draw lots{};
  bool gives_lowest_the_bye = true;  // false in a Swiss from before schema 3, whose bye may follow the others
  // For a knockout's play-offs, and a ladder's rounds after the first. A knockout from before schema 3 has
  // none.
  std::vector<std::uint64_t> further_draws{};

  // In the format of tables: at how many each entrant sits, which is not stored, and those that were drawn.
  int tables_each = 0;
  std::vector<Company> tables{};

  Draw draw{};  // for the pairings that are still to be played; it is not stored
  std::map<std::uint64_t, std::shared_ptr<const Rules>> drawn_rules{};  // `rules` as each draw gives them

  bool is_gauntlet() const { return format == gauntlet_format; }
  bool is_in_rounds() const {
    return format != round_robin_format && format != tables_format && !is_gauntlet();
  }
  std::size_t sides() const { return rules->sides(); }
  bool has_drawn_tables() const { return format == tables_format && sides() > 1; }
  bool is_duel_by_wins() const { return sides() == 2 && rank_by == RankBy::wins; }
  // Whether a pairing still counts when other entrants come, go or change.
  bool keeps_pairings() const { return format != swiss_format && format != knockout_format; }
  bool has_bots() const { return !std::ranges::all_of(entrants, &Entrant::is_plan); }
  std::int64_t games_per_pairing() const { return static_cast<std::int64_t>(rules->setup_count()) * repeat; }
  const Rules& rules_of(Draw drawn) const { return drawn ? *drawn_rules.at(*drawn) : *rules; }
  Setup plain_setup(std::int64_t game_index, Draw drawn = {}) const {
    return rules_of(drawn).setup(static_cast<std::size_t>(game_index) % rules_of(drawn).setup_count());
  }
  int random_moves_of(Draw drawn) const;
  Setup setup(std::int64_t game_index, Draw drawn = {}) const;
  // Each drawn table has chance of its own, as it has few games. All other pairings have the same. It must
  // not depend on `repeat`, which a match lowers once it is decided.
  Setup setup(const Pairing& pairing, std::int64_t game_index) const {
    const std::int64_t sets_before = has_drawn_tables() ? pairing.id << 20 : 0;
    return setup(game_index + sets_before * static_cast<std::int64_t>(rules->setup_count()), pairing.draw);
  }
  // Games are repeats of each other if they have the same of these: a referee's chance makes no new setup.
  Setup compared_setup(std::int64_t game_index, Draw drawn = {}) const {
    return random_moves_of(drawn) > 0 ? setup(game_index, drawn) : plain_setup(game_index, drawn);
  }
  // The two games of a random opening are not independent, so a test takes them as one.
  std::size_t games_per_trial() const { return random_moves > 0 ? 2 : 1; }
  const Limits& limits_of(std::size_t entrant) const {
    return entrants[entrant].limits ? *entrants[entrant].limits : limits;
  }
  // The game of the same repeat in which each side has the other's role.
  std::int64_t mirror_of(std::int64_t game_index) const {
    const Setup plain = plain_setup(game_index);
    return game->swap_sides(plain) == plain ? game_index : game_index ^ 1;
  }
};

}  // namespace arena
