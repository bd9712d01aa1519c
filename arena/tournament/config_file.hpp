#pragma once

#include <optional>

#include "tournament/tournament.hpp"

namespace arena {

struct Defaults {
  std::optional<std::uint64_t> overriding_seed;  // from --seed
  // Of the run being resumed, for a config that has none.
  std::optional<std::uint64_t> seed{};
  std::optional<RankBy> rank_by{};
  bool awaits_entrants = false;  // so it may have too few, or none
};

struct TournamentConfig {
  Tournament tournament;
  bool seed_was_drawn = false;
  std::vector<std::string> warnings;
  bool has_real_names = false;  // on the pages of a league
  std::int64_t top = INT64_MAX;

  bool has_enough_entrants() const {
    return std::ssize(tournament.entrants) >= (tournament.sides() == 1 ? 1 : 2);
  }

  // For when a knockout has its seeding.
  void keep_best_seeds();
};

// Checks all that can be checked without building or loading a bot.
TournamentConfig read_tournament(const config::Value& file, const Game& game, const Defaults& earlier,
                                 Naming naming = Naming::shortest);

// From the tournament's draw, or else its seed, in place of those that it has.
void make_further_draws(const config::Value& file, Tournament& tournament);

// Refuses, at `place`, settings that are each allowed but under which no bot could finish a pairing.
// A plugin also plays a few games by itself.
void require_room(const Rules& rules, const Limits& limits, int repeat, const config::Value& place);

// The same, if a bot that answered at once could not play the set of games so many times within `time`.
void require_time(const Rules& rules, double sets, Duration time, const config::Value& place);

const std::vector<std::string>& tournament_keys();

// Small enough to survive any JSON reader.
std::uint64_t draw_seed();

RankBy read_rank_by(const std::optional<config::Value>& value, const Game& game, const Rules& rules,
                    RankBy by_default);
int read_random_moves(const std::optional<config::Value>& value, const Game& game);  // 0 if it is absent

}  // namespace arena
