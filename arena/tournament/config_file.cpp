#include "tournament/config_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "text/unicode.hpp"
#include "text/words.hpp"
#include "tournament/entrant_list.hpp"

namespace arena {
namespace {

void mark_challengers(const config::Value& list, Tournament& tournament) {
  tournament.gauntlet = true;
  std::vector<Entrant>& entrants = tournament.entrants;
  for (const config::Value& item : list.one_or_more()) {
    const std::string name = text::composed(item.text());
    auto found = std::find_if(entrants.begin(), entrants.end(),
                              [&](const Entrant& entrant) { return entrant.name == name; });
    if (found == entrants.end()) {
      found = std::find_if(entrants.begin(), entrants.end(), [&](const Entrant& entrant) {
        return entrant.entry && (entrant.entry->source == item.text() || entrant.entry->path == item.path());
      });
    }
    if (found == entrants.end()) {
      std::vector<std::string> names(std::min<std::size_t>(entrants.size(), 10'000));
      for (std::size_t id = 0; id < names.size(); ++id) names[id] = entrants[id].name;
      item.fail(
          fmt::format("no entrant is named {}; {}", text::in_quotes(name), text::suggestion(name, names)));
    }
    found->challenger = true;
  }
  if (std::all_of(entrants.begin(), entrants.end(),
                  [](const Entrant& entrant) { return entrant.challenger; })) {
    list.fail("every entrant is in the gauntlet, so none is left to play against");
  }
}

}  // namespace

const std::vector<std::string>& tournament_keys() {
  static const std::vector<std::string> keys{"game", "seed", "repeat", "rules", "limits", "bots", "gauntlet"};
  return keys;
}

TournamentConfig read_tournament(const config::Value& file, const Game& game, const SeedChoice& seed) {
  TournamentConfig read;
  Tournament& tournament = read.tournament;
  tournament.game = &game;

  std::optional<std::uint64_t> chosen = seed.overriding;
  if (const auto written = file.find("seed")) chosen = chosen.value_or(written->integer(0, seed_limit));
  read.seed_was_drawn = !chosen;
  tournament.seed = chosen ? *chosen : seed.stored ? *seed.stored : draw_seed();

  if (const auto repeat = file.find("repeat")) tournament.repeat = repeat->small_integer(1, repeat_limit);
  tournament.limits = read_limits(file.section("limits"));
  tournament.rules = game.read_rules(file.section("rules"), tournament.seed);

  const config::Value bots = file.at("bots");
  read.warnings = read_entrants(bots, tournament);
  const auto entrants = static_cast<double>(tournament.entrants.size());
  if (entrants < 2)
    bots.fail(fmt::format("a tournament needs at least two entrants, but this has {}", entrants));
  if (entrants * entrants * static_cast<double>(tournament.games_per_pairing()) > 1e18) {
    bots.fail("this tournament has more games than can be counted; lower \"repeat\"");
  }
  if (const auto gauntlet = file.find("gauntlet")) mark_challengers(*gauntlet, tournament);
  return read;
}

std::uint64_t draw_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(1, (std::uint64_t{1} << 53) - 1)(device);
}

}  // namespace arena
