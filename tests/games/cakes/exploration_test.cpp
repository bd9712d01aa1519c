#include "games/cakes/exploration.hpp"

#include <doctest/doctest.h>

#include <arena/cakes.hpp>
#include <set>

#include "games/cakes/game.hpp"
#include "referee/table.hpp"

using namespace arena;
using cakes::Coverage;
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

// A bot that often changes its mind, and compares each call that it gets with what was foreseen.
struct Waverer : Recorder {
  GameRecord play(const Setup& setup, std::uint64_t /*seed*/, Seat& opponent,
                  const Foresight& foresight) override {
    Forecast forecast;
    FunctionSeat seat([&](const Call& call) {
      std::vector<int>& script = forecast.script;
      if (script.empty()) REQUIRE_FALSE(forecast.ends_game);
      if (script.empty()) foresight(call, forecast);
      const std::vector<int>& given = call.arguments.numbers;
      const std::vector<int> choices =
          given.size() == 1 ? std::vector{1, 0} : cakes::legal_moves(given[0], given[1]);
      const int answer = chance.between(0, 30) == 0 ? choices.back() : choices.front();
      if (script.empty()) return encode(answer);
      const auto guess = script.begin() + 2 + std::ssize(given);
      REQUIRE(script[0] == call.method);
      REQUIRE(std::vector(script.begin() + 2, guess) == given);
      if (*guess == answer) {
        script.erase(script.begin(), guess + 1);
      } else {
        forecast = {};
      }
      return encode(answer);
    });
    GameRecord record = play_game(cakes::game(), setup, {{&seat, &opponent}});
    REQUIRE(forecast.script.empty());
    ends_foreseen += forecast.ends_game ? 1 : 0;
    return record;
  }

  Random chance{1};
  int ends_foreseen = 0;
};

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

TEST_CASE("a forecast holds for as long as the bot answers as guessed") {
  Waverer bot;
  cakes::Expedition expedition(bot);
  for (int pile = 1; pile <= 150; ++pile) {
    for (const Role role : {Role::chooser, Role::forced_first, Role::forced_second}) {
      expedition.explore(pile, role, pile < 30 ? Coverage::every_line : Coverage::every_position, pile);
      expedition.explore_opening(pile, role, 3, pile);
      for (const Coverage opponent : {Coverage::sample, Coverage::best_line})
        expedition.play_once(pile, role, opponent, pile);
    }
  }
  CHECK(bot.ends_foreseen > 1000);
}

TEST_CASE("an exploration reaches exactly the lines, or the positions, that a plain recursion finds") {
  for (int pile = 1; pile <= 26; ++pile) {
    for (const Role role : {Role::chooser, Role::forced_first, Role::forced_second}) {
      Lines expected;
      enumerate_lines(pile, 0, role != Role::forced_second, {}, expected);
      Recorder by_line;
      Recorder by_position;
      CHECK(cakes::Expedition(by_line).explore(pile, role, Coverage::every_line, 1).coverage ==
            Coverage::every_line);
      CHECK(by_line.lines == expected);
      CHECK(cakes::Expedition(by_position).explore(pile, role, Coverage::every_position, 1).games <=
            3 * pile);
      CHECK(positions_in(by_position.lines) == positions_in(expected));
    }
  }
}
