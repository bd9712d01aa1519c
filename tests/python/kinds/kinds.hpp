// One move, in a position with every kind of value.
#pragma once

#include <arena/position.hpp>

namespace kinds {

ARENA_ENUM(Suit, clubs, hearts)

struct Card {
  Suit suit = Suit::clubs;
  std::int64_t rank = 0;
  ARENA_FIELDS(suit, rank)
};

struct Position {
  static constexpr auto game = "kinds";
  using Move = Card;

  std::int64_t debt = -(std::int64_t{1} << 40);
  std::uint64_t mask = UINT64_MAX - 1;
  std::uint32_t bits = UINT32_MAX;
  bool flag = true;
  char letter = 'x';
  std::vector<std::string> words{"a", "é"};
  std::array<std::vector<int>, 2> pass{{{1, 2}, {}}};
  std::vector<Card> cards{{Suit::clubs, 1}, {Suit::hearts, -5'000'000'000}};
  ARENA_FIELDS(debt, mask, bits, flag, letter, words, pass, cards)

  // So only a position and a move that came back whole are legal.
  std::string why_illegal(const Card& card) const {
    return arena::encode(*this) == arena::encode(Position()) && arena::encode(card) == arena::encode(cards[1])
               ? ""
               : "it is another";
  }
  Card random_move(arena::Random& /*random*/) const { return cards[1]; }

  Position after(const Card& /*card*/) const {
    Position next = *this;
    next.cards.pop_back();
    return next;
  }

  std::optional<Card> find(Suit suit) const noexcept {
    for (const Card& card : cards) {
      if (card.suit == suit) return card;
    }
    return std::nullopt;
  }

  static std::string import(const Position& position, std::uint8_t count) {
    if (count == 0) throw std::runtime_error("too few");
    return position.words.back();
  }
  ARENA_HELPERS(&Position::find, &import)
};

}  // namespace kinds
