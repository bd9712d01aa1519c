#include <doctest/doctest.h>

#include <deque>

#include "games/cakes/game.hpp"
#include "players/bot.hpp"
#include "players/process/bot_seat.hpp"
#include "referee/table.hpp"

namespace arena {

TEST_CASE("a forecast saves trips to the bot's process, and changes no game even if it guesses wrong") {
  BotFactory factory(detect_protections(true));
  Launcher launcher(factory.sandbox);
  const Setup setup = cakes::make_setup(30, 0);
  const auto least = [](int last) { return last == 1 ? 2 : 1; };
  FunctionSeat opponent([&](const Call& call) { return encode(least(call.arguments.numbers[1])); });
  std::deque<Call> calls;
  std::deque<Message> guesses;
  // It guesses that the bot, like the opponent, takes the least.
  const auto foresee = [&](const Call& call, Forecast& forecast) {
    if (call.method != cakes::Move::method) return;
    cakes::Move now = decode<cakes::Move>(call.arguments).value();
    for (bool is_bots = true; now.cakes >= least(now.last); is_bots = !is_bots) {
      if (is_bots) {
        forecast.exchanges.push_back({&calls.emplace_back(Call{call.method, encode(now)}),
                                      &guesses.emplace_back(encode(least(now.last)))});
      }
      now = {now.cakes - least(now.last), least(now.last)};
    }
    forecast.ends_game = true;
  };
  const Bot random = factory.prepare(builtin_path("builtin:random", cakes::game()));
  BotSeat plain(launcher, random.program, {});
  BotSeat forewarned(launcher, random.program, {});
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const auto play = [&](BotSeat& bot) {
      return play_game(cakes::game(), setup, {{&bot, &opponent}, {seed, 0}});
    };
    forewarned.foresee_next_game(foresee);
    const GameRecord record = play(forewarned);
    CHECK_FALSE(record.faults[0].has_value());
    CHECK(std::ranges::equal(record.turns, play(plain).turns, std::equal_to(), &Turn::answer, &Turn::answer));
  }
  CHECK(forewarned.call_times().calls < plain.call_times().calls);
}

TEST_CASE("a script leaves out the calls for which a frame has no room") {
  const Call call{0, {{1}, {std::string(6000, 'x')}}};
  const Message guess{{}, {"e4"}};
  Message script;
  CHECK(encode_script({{{&call, &guess}, {&call, &guess}, {&call, &guess}}}, script) == 2);
  CHECK(sizeof(int) * script.numbers.size() == 2 * (sizeof(protocol::ScriptedCall) + 4 + 6004 + 4));
}

}  // namespace arena
