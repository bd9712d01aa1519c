#include "games/castles/game.hpp"
#include "games/rpg/game.hpp"
#include "referee/typed_game.hpp"
#include "support/messages.hpp"

namespace arena {

TEST_CASE("described values have the bytes that the released SDK reads") {
  const castles::Battle battle{{3, 1, 4}, 15, 9};
  CHECK(encode(battle) == castles::Player::ArenaBinding::write(battle));
  const rpg::Encounter encounter{rpg::Goal::costliest_loss, 80, {104, 8, 1}, rpg::default_shop()};
  CHECK(encode(encounter) == rpg::Player::ArenaBinding::write(encounter));
  CHECK(encode(decode<rpg::Encounter>(encode(encounter)).value()) == encode(encounter));
}

TEST_CASE("a message is decoded only if it is exactly one value") {
  CHECK(decode<bool>({{1}, {}}) == true);
  CHECK_FALSE(decode<bool>({{2}, {}}).has_value());
  for (const Message& wrong : {Message{}, {{1, 2}, {}}, {{1}, {"x"}}, {{}, {"x"}}})
    CHECK_FALSE(decode<int>(wrong));
  CHECK_FALSE(decode<std::vector<int>>({{1, 2}, {"x"}}));
  CHECK_FALSE(decode<rpg::Loadout>({{1}, {"x"}}));
  CHECK(decode<rpg::Item>({{2, 5, 0, 1}, {"Ring"}}));
  CHECK_FALSE(decode<rpg::Item>({{3, 5, 0, 1}, {"Ring"}}));
}

TEST_CASE("a picture gets fields by name") {
  CHECK(text::json_line(json_of(rpg::Item{"Ring", rpg::Slot::ring, 5, 0, 1})) ==
        R"({"name": "Ring", "slot": "ring", "cost": 5, "damage": 0, "armor": 1})");
}

}  // namespace arena
