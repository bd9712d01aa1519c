#include "games/castles/game.hpp"
#include "games/rpg/game.hpp"
#include "referee/typed_game.hpp"
#include "support/messages.hpp"

namespace arena {

TEST_CASE("described values have the bytes that the released SDK reads") {
  const castles::Battle battle{{3, 1, 4}, 15, 9};
  CHECK(encode(battle) == Message{{15, 9, 3, 1, 4}, {}});
  const rpg::Encounter encounter{rpg::Goal::costliest_loss, 80, {104, 8, 1}, rpg::default_shop()};
  const rpg::Encounter small{
      rpg::Goal::costliest_loss, 80, {104, 8, 1}, {{"Ring", rpg::Slot::ring, 25, 3, 4}}};
  CHECK(encode(small) == Message{{1, 80, 104, 8, 1, 2, 25, 3, 4}, {"Ring"}});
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

namespace {

ARENA_ENUM(Suit, clubs, hearts)

struct Card {
  Suit suit = Suit::clubs;
  std::vector<std::string> marks;
  ARENA_FIELDS(suit, marks)
};

struct Deal {
  std::vector<Card> hand;
  std::array<std::vector<bool>, 2> seen;
  std::uint64_t mask = 0;
  std::int64_t debt = 0;
  std::uint8_t small = 0;
  std::vector<int> rest;
  ARENA_FIELDS(hand, seen, mask, debt, small, rest)
};

}  // namespace

TEST_CASE("a vector carries its size unless it ends the message, and wide numbers go in halves") {
  const Deal deal{{{Suit::hearts, {"a", "b"}}, {}}, {{{true}, {}}}, 0xFFFFFFFF00000005, -2, 200, {7, 8}};
  const Message wire{{2, 1, 2, 0, 0, 1, 1, 0, 5, -1, -2, -1, 200, 7, 8}, {"a", "b"}};
  CHECK(encode(deal) == wire);
  const Deal read = decode<Deal>(wire).value();
  CHECK((read.mask == deal.mask && read.debt == -2 && encode(read) == wire));
  for (const auto& [place, number] : {std::pair(0U, -1), {0, INT32_MAX}, {1, 2}, {2, 3}, {6, 2}, {12, 256}}) {
    Message damaged = wire;
    damaged.numbers[place] = number;
    CHECK_FALSE(decode<Deal>(damaged));
  }
}

TEST_CASE("a picture gets fields by name") {
  CHECK(text::json_line(json_of(rpg::Item{"Ring", rpg::Slot::ring, 5, 0, 1})) ==
        R"({"name": "Ring", "slot": "ring", "cost": 5, "damage": 0, "armor": 1})");
}

}  // namespace arena
