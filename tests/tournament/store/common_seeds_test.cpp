#include "plugins/catalog.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"
#include "tournament/pairing.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"

#include <set>

using namespace arena;

namespace {

// The names put "middle" on side 1 against "early", and on side 0 against "zealous".
Tournament with_common_seeds(const std::string& name) {
  const Game& game = *find_game(name);
  Tournament tournament{.game = &game, .rules = game.read_rules({}, 7), .seed = 7, .repeat = 3};
  for (const char* entrant : {"middle", "early", "zealous"})
    tournament.entrants.push_back({.name = entrant, .entry = std::make_shared<BotEntry>()});
  tournament.has_common_seeds = true;
  return tournament;
}

// Each game as "middle" sees it, with its seed.
std::set<std::pair<std::vector<int>, std::uint64_t>> chance_in(const Tournament& tournament,
                                                               std::int64_t id) {
  const Pairing pairing = find_pairing(tournament, id).value();
  const Side side = pairing.entrants[0] == 0 ? 0 : 1;
  std::set<std::pair<std::vector<int>, std::uint64_t>> games;
  for (std::int64_t index = 0; index < tournament.games_per_pairing(); ++index) {
    const Setup setup = tournament.setup(index);
    games.emplace((side == 0 ? setup : tournament.game->swap_sides(setup)).numbers,
                  seat_seed(tournament, pairing, side, index));
  }
  return games;
}

}  // namespace

TEST_CASE("with common seeds, a bot meets the same chance against every opponent and on either side") {
  for (const std::string game : {"cakes", "castles", "rpg", "connect", "dilemma"}) {
    INFO(game);
    Tournament tournament = with_common_seeds(game);
    CHECK(chance_in(tournament, 0) == chance_in(tournament, 1));
    CHECK(std::ssize(chance_in(tournament, 0)) == tournament.games_per_pairing());
    tournament.has_common_seeds = false;
    CHECK(chance_in(tournament, 0) != chance_in(tournament, 1));
  }
}

TEST_CASE_FIXTURE(test::Scratch, "common seeds are stored, and are a setting") {
  Tournament tournament = with_common_seeds("cakes");
  create_run(path(), tournament, [](const Database&) {});
  const Tournament stored = load_tournament(open_run(path(), true));
  CHECK(setting_difference(tournament, stored).empty());
  tournament.has_common_seeds = false;
  CHECK(setting_difference(tournament, stored) == "common_seeds is absent, not set");
}
