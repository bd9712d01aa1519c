#include <arena/war.hpp>

#include "games/answers.hpp"
#include "games/castles/game.hpp"
#include "referee/table.hpp"
#include "support/messages.hpp"
#include "support/scripted_seat.hpp"

using namespace arena;
using test::Has;
using test::ScriptedSeat;

namespace {
GameRecord play_castles(const castles::Battle& battle, ScriptedSeat first, ScriptedSeat second) {
  return play_game(castles::game(), castles::setup_of(battle), {{&first, &second}});
}
ScriptedSeat sending(const std::vector<castles::Allocation>& allocations) {
  std::vector<Message> answers;
  answers.reserve(allocations.size());
  for (const auto& allocation : allocations) answers.push_back({allocation, {}});
  return ScriptedSeat(answers);
}
}  // namespace

TEST_CASE("castles: all on castle 10 beats all on castle 1, and ties with itself") {
  const auto plans = castles::sample_plans();
  CHECK(plans[2].fight(plans[0]) == castles::Outcome::win);
  CHECK(plans[0].fight(plans[2]) == castles::Outcome::lose);
  CHECK(plans[2].fight(plans[2]) == castles::Outcome::tie);
  CHECK(play_castles({}, sending({plans[0].allocations}), sending({plans[2].allocations})).result() ==
        Result::second_wins);
  CHECK(play_castles({}, sending({plans[2].allocations}), sending({plans[2].allocations})).result() ==
        Result::tie);
}

TEST_CASE("castles: the sample plans' war is won by All to Castle Ten") {
  const std::vector<castles::Army> armies = castles::war(castles::sample_plans());
  CHECK(armies.front().name == "All to Castle Ten");
  CHECK(armies.front().record() == "2-0-0");
  CHECK(armies.front().score() == 2);
  CHECK(armies.back().name == "All to Castle One");
  CHECK(armies.back().record() == "0-2-0");
}

TEST_CASE("castles: a game goes to whoever wins more battles, not more points") {
  const castles::Battle battle{{1, 2, 100}, 4, 3};
  CHECK(play_castles(battle, sending({{1, 2, 1}, {1, 2, 1}, {4, 0, 0}}),
                     sending({{2, 1, 1}, {2, 1, 1}, {0, 1, 3}}))
            .result() == Result::first_wins);
}

TEST_CASE("castles: each side is told the previous battle from its own point of view") {
  ScriptedSeat first = sending({{2, 0}, {1, 1}});
  ScriptedSeat second = sending({{0, 2}, {1, 1}});
  play_game(castles::game(), castles::setup_of({{1, 2}, 2, 2}), {{&first, &second}});
  CHECK(first.calls[0].arguments.numbers.empty());
  CHECK(first.calls[1].arguments.numbers == std::vector{2, 0, 0, 2});
  CHECK(second.calls[1].arguments.numbers == std::vector{0, 2, 2, 0});
}

TEST_CASE("castles: an illegal allocation loses, and two lose both") {
  const castles::Battle battle{{1, 2, 3}, 2, 1};
  for (const castles::Allocation& bad :
       {castles::Allocation{1, 1}, {1, 0, 0}, {3, -1, 0}, {INT32_MAX, INT32_MAX, 4}, {}}) {
    CHECK_FALSE(castles::is_legal(battle, bad));
    CHECK(play_castles(battle, sending({bad}), sending({{2, 0, 0}})).result() == Result::second_wins);
    CHECK(play_castles(battle, sending({bad}), sending({bad})).result() == Result::both_lose);
  }
  CHECK(play_castles(battle, sending({{1, 0, 0}}), sending({{2, 0, 0}})).faults[0].value().cause ==
        Has{"uses 1 of 2 soldiers"});
}
