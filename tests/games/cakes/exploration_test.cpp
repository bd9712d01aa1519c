#include <doctest/doctest.h>

#include <arena/cakes.hpp>
#include <set>

#include "exploration/explorer.hpp"
#include "games/cakes/game.hpp"
#include "games/cakes/trials.hpp"
#include "referee/table.hpp"

using namespace arena;
using cakes::Role;

namespace {

using Lines = std::set<std::vector<int>>;  // each as the cakes and last move of the calls that the bot got

int smallest_move(int last) { return last == 1 ? 2 : 1; }

// A bot that always moves first if it may, and takes as few as it can.
struct Recorder : BotUnderTest {
  GameRecord play(const Setup& setup, std::uint64_t /*seed*/, Seat& opponent,
                  const Foresight& /*foresight*/) override {
    std::vector<int> line;
    FunctionSeat seat([&](const Call& call) {
      const std::vector<int>& given = call.arguments.numbers;
      if (given.size() == 1) return Message{{1}, {}};
      line.insert(line.end(), given.begin(), given.end());
      lines.insert(line);
      return Message{{smallest_move(given[1])}, {}};
    });
    return play_game(cakes::game(), setup, {{&seat, &opponent}});
  }
  Failure explain(const Setup& /*setup*/, const GameRecord& /*record*/, std::uint64_t /*seed*/) override {
    return {};
  }
  bool may_stop_early() const override { return false; }
  bool must_skip() override { return false; }
  void reached(std::string /*place*/) override {}
  void work_ahead(std::size_t /*parts*/,
                  const std::function<void(std::size_t, BotUnderTest&)>& /*work*/) override {}
  const void* remember(const std::string& /*key*/,
                       const std::function<std::shared_ptr<void>()>& /*play*/) override {
    return nullptr;
  }

  Lines lines;
};

// A bot that often changes its mind. With foresight, it compares each call that it gets with what was
// foreseen.
struct Waverer : Recorder {
  explicit Waverer(bool is_foreseen) : has_foresight(is_foreseen) {}

  GameRecord play(const Setup& setup, std::uint64_t /*seed*/, Seat& opponent,
                  const Foresight& foresight) override {
    Forecast forecast;
    FunctionSeat seat([&](const Call& call) {
      auto& ahead = forecast.exchanges;
      if (ahead.empty()) REQUIRE_FALSE(forecast.ends_game);
      if (ahead.empty() && has_foresight) foresight(call, forecast);
      const std::vector<int>& given = call.arguments.numbers;
      calls.insert(calls.end(), given.begin(), given.end());
      const std::vector<int> choices =
          given.size() == 1 ? std::vector{1, 0} : cakes::legal_moves(given[0], given[1]);
      Message answer = encode(chance.between(0, 30) == 0 ? choices.back() : choices.front());
      if (ahead.empty()) return answer;
      REQUIRE(asks_the_same(*ahead.front().call, call));
      if (*ahead.front().guess == answer) {
        ahead.erase(ahead.begin());
      } else {
        forecast = {};
      }
      return answer;
    });
    GameRecord record = play_game(cakes::game(), setup, {{&seat, &opponent}});
    REQUIRE(forecast.exchanges.empty());
    ends_foreseen += forecast.ends_game ? 1 : 0;
    return record;
  }

  bool has_foresight;
  Random chance{1};
  std::vector<int> calls;
  int ends_foreseen = 0;
};

void explore_in_every_way(BotUnderTest& bot) {
  Explorer explorer(cakes::turns(), bot);
  for (int pile = 1; pile <= 150; pile += 1 + pile / 10) {
    for (const Role role : {Role::chooser, Role::forced_first, Role::forced_second}) {
      Trial trial =
          cakes::trial_of(pile, role, pile < 30 ? Coverage::every_line : Coverage::every_position, pile);
      explorer.explore(trial);
      explorer.explore(trial, [&](const Call& call) { return call.arguments.numbers[0] < pile - 3; });
      trial.order = Order::breadth_first;
      trial.sampled_games = 0;
      explorer.explore(trial);
      for (const Coverage opponent : {Coverage::sample, Coverage::best_line})
        explorer.explore(cakes::trial_of(pile, role, opponent, pile));
    }
  }
}

void enumerate_lines(int cakes, int last, bool bots_turn, std::vector<int> line, Lines& all) {
  if (bots_turn && !cakes::legal_moves(cakes, last).empty()) {
    line.insert(line.end(), {cakes, last});
    all.insert(line);
  }
  for (const int take : cakes::legal_moves(cakes, last)) {
    if (!bots_turn || take == smallest_move(last)) enumerate_lines(cakes - take, take, !bots_turn, line, all);
  }
}

Lines positions_in(const Lines& lines) {
  Lines positions;
  for (const std::vector<int>& line : lines) positions.emplace(line.end() - 2, line.end());
  return positions;
}

}  // namespace

TEST_CASE("a forecast holds for as long as the bot answers as guessed, and changes no game") {
  Waverer foreseen(true);
  Waverer unforeseen(false);
  explore_in_every_way(foreseen);
  explore_in_every_way(unforeseen);
  CHECK(foreseen.ends_foreseen > 1000);
  CHECK((foreseen.calls == unforeseen.calls));
}

TEST_CASE("an exploration reaches exactly the lines, or the positions, that a plain recursion finds") {
  for (int pile = 1; pile <= 26; ++pile) {
    for (const Role role : {Role::chooser, Role::forced_first, Role::forced_second}) {
      Lines expected;
      enumerate_lines(pile, 0, role != Role::forced_second, {}, expected);
      for (const Order order : {Order::depth_first, Order::breadth_first}) {
        const auto explore = [&](Recorder& bot, Coverage coverage) {
          Trial trial = cakes::trial_of(pile, role, coverage, 1);
          trial.order = order;
          return Explorer(cakes::turns(), bot).explore(trial);
        };
        Recorder by_line;
        Recorder by_position;
        CHECK_FALSE(explore(by_line, Coverage::every_line).met_other_answers);
        CHECK(by_line.lines == expected);
        CHECK(explore(by_position, Coverage::every_position).games <= 3 * pile);
        CHECK(positions_in(by_position.lines) == positions_in(expected));
      }
    }
  }
}
