#include "tournament/config_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <utility>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/formats/format.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/ratings/ratings.hpp"

namespace arena {
namespace {

void read_knockout(const config::Value& file, TournamentConfig& read) {
  std::vector<Entrant>& entrants = read.tournament.entrants;
  std::erase_if(entrants, [](const Entrant& entrant) { return entrant.is_benchmark; });
  if (entrants.size() < 2)
    file.at("format").fail("a knockout needs at least two entrants that are not benchmarks");
  for (std::int64_t place = 0; Entrant & entrant : entrants) entrant.seeding = ++place;
  if (const auto top = file.find("top")) read.top = top->integer(2, bot_limit);
  read.tournament.rounds =
      knockout_rounds(static_cast<std::size_t>(std::min(read.top, std::ssize(entrants))));
}

// Where wins decide who meets whom, or who goes on, only two can play, and their points cannot rank them.
void read_format(const config::Value& file, Tournament& tournament) {
  use_usual_format(tournament);
  const std::array formats{tournament.format, swiss_format, knockout_format, ladder_format, tables_format};
  const auto format = file.find("format");
  if (format)
    tournament.format = formats.at(format->choice({"round_robin", "swiss", "knockout", "ladder", "tables"}));
  const std::string game = tournament.game->name();
  if (const auto gauntlet = file.find("gauntlet"); gauntlet && tournament.sides() != 2)
    gauntlet->fail(fmt::format("a gauntlet needs a game for two, which {} is not under these rules", game));
  if (!tournament.keeps_pairings()) {
    if (tournament.sides() != 2)
      format->fail(fmt::format("this format needs a game for two, which {} is not under these rules", game));
    if (file.find("rank_by") && tournament.rank_by == RankBy::points)
      format->fail("this format goes by wins, so it cannot have `rank_by: points`");
    tournament.rank_by = RankBy::wins;
  }
  if (tournament.format == ladder_format && !tournament.is_duel_by_wins()) {
    tournament.format = tables_format;
    if (const auto rounds = file.find("ladder_rounds"))
      rounds->fail(
          R"(a ladder has rounds only for two who are ranked by wins; this one has "tables" instead)");
  }
  if (tournament.format == tables_format && tournament.is_duel_by_wins())
    format->fail("for two players who are ranked by wins, `format: ladder` needs fewer games");
  if (const auto tables = file.find("tables")) {
    if (!tournament.has_drawn_tables())
      tables->fail(R"("tables" is for a game of three or more, or `format: tables`)");
    tournament.tables_each = tables->small_integer(1, most_tables_each);
  }
}

void read_format_keys(const config::Value& file, TournamentConfig& read) {
  Tournament& tournament = read.tournament;
  read_format(file, tournament);
  for (const auto& [key, format] : {std::pair("gauntlet", round_robin_format),
                                    {"swiss_rounds", swiss_format},
                                    {"ladder_rounds", ladder_format},
                                    {"seeding", knockout_format},
                                    {"top", knockout_format}}) {
    if (file.find(key) && tournament.format != format)
      file.at(key).fail(fmt::format("{} belongs with `format: {}`", text::in_quotes(key), format->name()));
  }
  const std::size_t count = tournament.entrants.size();
  const std::size_t most = tournament.format == ladder_format ? rating_field_limit
                           : tournament.has_drawn_tables()    ? largest_field_at_tables
                                                              : bot_limit;
  if ((tournament.is_in_rounds() || tournament.has_drawn_tables()) && count > most)
    file.find("format")
        .value_or(file.at("bots"))
        .fail(fmt::format("this format takes at most {} entrants",
                          text::grouped(static_cast<std::int64_t>(most))));
  const auto rounds = [&](const char* key, int usual) {
    return file.find(key) ? file.at(key).small_integer(1, most_rounds) : usual;
  };
  if (const auto gauntlet = file.find("gauntlet")) read_gauntlet(*gauntlet, tournament);
  if (tournament.format == swiss_format)
    tournament.rounds = rounds("swiss_rounds", usual_swiss_rounds(count));
  if (tournament.format == ladder_format)
    tournament.rounds = ladder_rounds(count, rounds("ladder_rounds", usual_ladder_rounds));
  if (tournament.format == knockout_format) read_knockout(file, read);
}

}  // namespace

void require_room(const Rules& rules, const Limits& limits, int repeat, const config::Value& place) {
  // What a bot's stack leaves unused of its 8 MiB, the heap may have.
  constexpr std::int64_t spare_stack = 8 * mebibyte - 128 * kibibyte;
  constexpr auto mega = static_cast<std::int64_t>(mebibyte);
  // SQLite's limits on a value and on a database.
  constexpr double game_gigabytes = 1;
  constexpr double run_gigabytes = 4400;

  rules.try_out();
  const Demands demands = rules.demands();
  if (demands.memory - spare_stack > limits.memory) {
    place.fail(fmt::format(
        R"(under these rules a bot needs {}MiB just for a game's history, but the limit "memory" is {}; )"
        "play fewer rounds, or raise that limit",
        (demands.memory + mega - 1) / mega, text::format_size(limits.memory)));
  }
  const double gigabytes = demands.stored_bytes / 1e9;
  if (const double each = gigabytes / static_cast<double>(rules.setup_count()); each > game_gigabytes) {
    place.fail(
        fmt::format("under these rules one game's moves take about {:.1f} GB, but the limit is {} GB; "
                    "play fewer rounds",
                    each, game_gigabytes));
  }
  if (gigabytes * repeat > run_gigabytes) {
    place.fail(
        fmt::format("under these rules one pairing's games take over {} GB, but a run holds at most {} "
                    R"(GB; lower "repeat", or play fewer or shorter games)",
                    text::grouped(static_cast<std::int64_t>(gigabytes * repeat)),
                    text::grouped(static_cast<std::int64_t>(run_gigabytes))));
  }
  if (limits.pairing) require_time(rules, repeat, *limits.pairing, place);
}

void require_time(const Rules& rules, double sets, Duration time, const config::Value& place) {
  // Far less than any bot is charged: the bundled ones take 300 ns or so.
  constexpr Duration quickest_call(20);
  const double calls = rules.demands().calls * sets;
  if (calls <= static_cast<double>(time / quickest_call)) return;
  place.fail(fmt::format(
      "these games take at least {} calls, which no bot can answer within {}; "
      R"(lower "repeat", play fewer or shorter games, or allow more time)",
      text::grouped(static_cast<std::int64_t>(std::min(calls, 1e18))), text::format_duration(time)));
}

int read_random_moves(const std::optional<config::Value>& value, const Game& game) {
  const int count = value ? value->small_integer(0, most_random_moves) : 0;
  if (count > 0 && !game.is_of_turns())
    value->fail(
        fmt::format("only a game of turns can begin with random moves, and {} is not one", game.name()));
  return count;
}

RankBy read_rank_by(const std::optional<config::Value>& value, const Game& game, const Rules& rules,
                    RankBy by_default) {
  if (!value) return by_default;
  const auto rank_by = static_cast<RankBy>(value->choice(rank_by_names));
  if (rank_by == RankBy::points && !game.traits().has_points)
    value->fail(fmt::format("{} has no points, only wins, losses and ties", game.name()));
  if (rank_by == RankBy::wins && rules.sides() == 1)
    value->fail("a bot that plays alone cannot be ranked by wins");
  return rank_by;
}

const std::vector<std::string>& tournament_keys() {
  static const std::vector<std::string> keys{"game",          "title",   "seed",     "repeat", "rules",
                                             "limits",        "bots",    "gauntlet", "format", "swiss_rounds",
                                             "ladder_rounds", "seeding", "top",      "names",  "random_moves",
                                             "packages",      "rank_by", "tables"};
  return keys;
}

TournamentConfig read_tournament(const config::Value& file, const Game& game, const Defaults& earlier,
                                 Naming naming) {
  TournamentConfig read;
  Tournament& tournament = read.tournament;
  tournament.game = &game;
  tournament.started_in = fs::current_path();

  std::optional<std::uint64_t> chosen = earlier.overriding_seed;
  if (const auto written = file.find("seed")) chosen = chosen.value_or(written->integer(0, seed_limit));
  read.seed_was_drawn = !chosen;
  tournament.seed = chosen ? *chosen : earlier.seed ? *earlier.seed : draw_seed();

  tournament.limits = read_limits_of(file);
  tournament.rules = game.read_rules(file.section("rules"), tournament.seed);
  const auto repeat = file.find("repeat");
  tournament.repeat = repeat ? repeat->small_integer(1, repeat_limit) : usual_repeat(*tournament.rules);
  tournament.rank_by = read_rank_by(file.find("rank_by"), game, *tournament.rules,
                                    earlier.rank_by.value_or(game.traits().rank_by));
  tournament.random_moves = read_random_moves(file.find("random_moves"), game);

  const config::Value bots =
      earlier.awaits_entrants ? file.find("bots").value_or(config::Value()) : file.at("bots");
  if (!earlier.awaits_entrants || !bots.json().empty())
    read.warnings = read_entrants(bots, tournament, naming, !earlier.awaits_entrants);
  const auto entrants = static_cast<double>(tournament.entrants.size());
  if (!read.has_enough_entrants() && !earlier.awaits_entrants) {
    bots.fail(fmt::format("a tournament needs at least {}, but this has {}{}",
                          tournament.sides() == 1 ? "one entrant" : "two entrants", entrants,
                          read.warnings.empty() ? "" : '\n' + read.warnings.front()));
  }
  if (tournament.has_bots() || earlier.awaits_entrants)
    require_room(*tournament.rules, tournament.limits, tournament.repeat, file.section("rules"));
  read_format_keys(file, read);
  make_further_draws(file, tournament);
  tournament.has_own_title = file.find("title").has_value();
  if (tournament.has_own_title) tournament.title = file.at("title").text();
  if (const auto names = file.find("names")) read.has_real_names = names->choice({"pseudonyms", "real"}) == 1;
  const double ids_for_a_pair = tournament.is_in_rounds() ? most_rounds : 1;
  if (entrants * entrants * ids_for_a_pair * static_cast<double>(tournament.games_per_pairing()) > 1e18) {
    bots.fail("this tournament has more games than can be counted; lower \"repeat\"");
  }
  return read;
}

void make_further_draws(const config::Value& file, Tournament& tournament) {
  for (const std::uint64_t earlier : std::exchange(tournament.further_draws, {}))
    tournament.drawn_rules.erase(earlier);
  const int count = tournament.format == knockout_format ? most_play_offs
                    : tournament.format == ladder_format ? tournament.rounds - 1
                                                         : 0;
  for (std::uint64_t number = 0; std::cmp_less(number, count); ++number) {
    const std::uint64_t draw =
        Digest().add("further draw").add(tournament.draw.value_or(tournament.seed)).add(number).number();
    tournament.drawn_rules[draw] = tournament.game->read_rules(file.section("rules"), draw);
    tournament.further_draws.push_back(draw);
  }
}

void TournamentConfig::keep_best_seeds() {
  std::erase_if(tournament.entrants, [&](const Entrant& entrant) { return entrant.seeding > top; });
}

std::uint64_t draw_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(1, (std::uint64_t{1} << 53) - 1)(device);
}

}  // namespace arena
