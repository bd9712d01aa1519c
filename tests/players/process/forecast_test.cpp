#include <doctest/doctest.h>

#include "games/cakes/game.hpp"
#include "players/bot.hpp"
#include "players/process/bot_seat.hpp"
#include "referee/table.hpp"

namespace arena {

TEST_CASE("a forecast saves trips to the bot's process, and changes no game") {
  BotFactory factory(detect_protections(true));
  Launcher launcher(factory.sandbox);
  const Setup setup = cakes::make_setup(30, 0);
  FunctionSeat opponent([&](const Call& call) { return cakes::game().good_answer(setup, call); });
  const auto play = [&](BotSeat& bot) { return play_game(cakes::game(), setup, {{&bot, &opponent}}).turns; };
  const Bot modest = factory.prepare(builtin_path("builtin:modest", cakes::game()));
  BotSeat plain(launcher, modest.program, {});
  BotSeat forewarned(launcher, modest.program, {});
  for (int game = 0; game < 100; ++game) {
    const std::vector<Turn> turns = play(plain);
    forewarned.expect(forecast_of(cakes::game(), setup, {turns.begin(), turns.begin() + 10}));
    CHECK(std::ranges::equal(play(forewarned), turns, std::equal_to(), &Turn::answer, &Turn::answer));
  }
  CHECK(forewarned.call_times().calls < plain.call_times().calls);
}

}  // namespace arena
