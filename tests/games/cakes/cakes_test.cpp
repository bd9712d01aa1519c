#include <arena/cakes.hpp>

#include "base/text/words.hpp"
#include "games/answers.hpp"
#include "games/cakes/game.hpp"
#include "referee/table.hpp"
#include "support/messages.hpp"
#include "support/scripted_seat.hpp"

using namespace arena;
using test::Has;
using test::ScriptedSeat;

namespace {
GameRecord play_cakes(int pile, ScriptedSeat& chooser, ScriptedSeat& another) {
  return play_game(cakes::game(), cakes::make_setup(pile, 0), {{&chooser, &another}});
}
}  // namespace

TEST_CASE("cakes: from 12, the moves 1 3 2 1 3 leave the second player lost either way") {
  for (const int last_move : {2, 1}) {
    auto first = ScriptedSeat::saying({1, 1, 2, 3});
    auto second = ScriptedSeat::saying({3, 1, last_move});
    const GameRecord record = play_cakes(12, first, second);
    CHECK(record.result() == Result::first_wins);
    CHECK_FALSE(record.faults[0]);
    CHECK_FALSE(record.faults[1]);
    CHECK(first.calls.size() == 4);  // its turn at one cake after a 1 is skipped
    CHECK(second.calls.back().arguments.numbers == std::vector{2, 3});
  }
}

TEST_CASE("cakes: both sides get a Player, but only the chooser is asked who starts") {
  auto chooser = ScriptedSeat::saying({0});
  auto forced = ScriptedSeat::saying({1});
  CHECK(play_cakes(1, chooser, forced).result() == Result::first_wins);
  CHECK(forced.openings == std::vector<Message>{{{1}, {}}});
  REQUIRE(forced.calls.size() == 1);
  CHECK(forced.calls[0].method == cakes::Player::ArenaBinding::move_call);
  CHECK(forced.calls[0].arguments.numbers == std::vector{1, 0});
}

TEST_CASE("cakes: an illegal move loses, and says what was legal") {
  auto first = ScriptedSeat::saying({1, 3});
  auto second = ScriptedSeat::saying({3});
  const GameRecord record = play_cakes(17, first, second);
  CHECK(record.result() == Result::first_wins);
  REQUIRE(record.faults[1]);
  CHECK(record.faults[1]->kind == FaultKind::illegal_move);
  CHECK(record.faults[1]->call == "move(cakes=14, last=3)");
  CHECK(record.faults[1]->cause ==
        "took 3 cakes with 14 left, but the opponent had just taken 3. Legal moves: 1, 2.");
  for (const int take : {0, -1, 3, 4, INT32_MIN}) {
    auto mover = ScriptedSeat::saying({1, take});
    auto waiter = ScriptedSeat::saying({});
    CHECK(play_cakes(2, mover, waiter).faults[0].value().kind == FaultKind::illegal_move);
  }
}

TEST_CASE("cakes: a winner whose destructor faults loses, and if both fault both lose") {
  auto first = ScriptedSeat::saying({0});
  auto second = ScriptedSeat::saying({1});
  first.at_the_end = Fault{FaultKind::crash, "crashed.", "the destructor"};
  CHECK(play_cakes(1, first, second).result() == Result::second_wins);
  auto crasher = ScriptedSeat::saying({});
  CHECK(play_cakes(1, crasher, first).result() == Result::both_lose);
}

TEST_CASE("cakes: moving first wins exactly when the pile is above 2 and not 2 modulo 4") {
  for (int pile = 1; pile <= 2000; ++pile) REQUIRE(cakes::mover_wins(pile, 0) == (pile > 2 && pile % 4 != 2));
  CHECK_FALSE(cakes::mover_wins(1'999'999'998, 0));
}

TEST_CASE("cakes: the solver agrees with the independent answers" * test::needs_shared_data()) {
  const auto rows = test::answer_rows("cakes.csv");
  REQUIRE(rows.size() == 160);
  for (const auto& row : rows) {
    CHECK(cakes::mover_wins(std::stoi(row[0]), std::stoi(row[1])) == (row[2] == "true"));
    CHECK(text::joined(cakes::winning_moves(std::stoi(row[0]), std::stoi(row[1])), " ") == row[3]);
  }
}

TEST_CASE("cakes: every pile is played with each side as the chooser") {
  const auto rules = test::rules_from(cakes::game(), "cakes: [12, 100000]");
  REQUIRE(rules->setup_count() == 4);
  CHECK(rules->setup(2) == cakes::make_setup(100'000, 0));
  CHECK(rules->setup(3) == cakes::make_setup(100'000, 1));
  CHECK(test::refusal([] { test::rules_from(cakes::game(), "cakes: {from: 9, to: 3}"); }) ==
        Has{"from 9 to 1,000,000"});
  CHECK(test::refusal([] { test::rules_from(cakes::game(), "cakes: []"); }) == Has{"at least one"});
}
