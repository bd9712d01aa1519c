#include "mutants/bots/cakes.hpp"

#include <doctest/doctest.h>

#include <set>

#include "mutants/family.hpp"

using namespace mutant;
using namespace mutant::cakes;

namespace {

constexpr int largest_pile = 10'000;

// Worked out from the rules, and not from the bot's pattern.
bool mover_wins(int cakes, int last) {
  static const auto table = [] {
    std::vector<std::array<bool, 4>> wins(largest_pile + 1);
    for (int left = 0; left <= largest_pile; ++left) {
      for (int barred = 0; barred <= 3; ++barred) {
        const std::vector<int> moves = arena::cakes::legal_moves(left, barred);
        wins[left][barred] =
            moves.empty() || std::ranges::any_of(moves, [&](int take) { return !wins[left - take][take]; });
      }
    }
    return wins;
  }();
  return table[cakes][last];
}

// Follows every move of the opponent.
bool goes_wrong_on(int pile, bool moves_first) {
  std::vector<std::tuple<int, int, Mind>> open;
  const auto let_opponent_move = [&](int cakes, int last, const Mind& mind) {
    for (const int take : arena::cakes::legal_moves(cakes, last)) open.emplace_back(cakes - take, take, mind);
  };
  if (moves_first) open.emplace_back(pile, 0, Mind(pile));
  if (!moves_first) let_opponent_move(pile, 0, Mind(pile));
  std::set<std::array<int, 3>> seen;
  while (!open.empty()) {
    auto [cakes, last, mind] = open.back();
    open.pop_back();
    if (arena::cakes::legal_moves(cakes, last).empty() || !seen.insert({cakes, last, mind.line}).second)
      continue;
    const int take = mind.move(cakes, last);
    if (!arena::cakes::is_legal(cakes, last, take)) return true;
    if (mover_wins(cakes, last) && mover_wins(cakes - take, take)) return true;
    // No flaw is at the end of a longer line.
    if (mind.line > 99'999) mind.line = 99'999;
    let_opponent_move(cakes - take, take, mind);
  }
  return false;
}

// Small piles come up many times, for the flaws of chance and of state.
bool goes_wrong() {
  std::vector<int> piles = from_to(largest_pile - 3, largest_pile);
  for (const int pile : from_to(std::max(flaw.first, 1), std::min(flaw.first + 3, largest_pile)))
    piles.push_back(pile);
  for (int game = 0; game < 100; ++game) piles.push_back(1 + game);
  for (int game = 0; game < 4000; ++game) piles.push_back(5 + game % 8);
  return std::ranges::any_of(piles, [](int pile) {
    return goes_wrong_on(pile, true) || goes_wrong_on(pile, false) ||
           Mind::firstmove(pile) != mover_wins(pile, 0);
  });
}

}  // namespace

TEST_CASE("no mutant of a cakes bot gets full marks") {
  Family family("cakes");
  for (int last = 0; last <= 3; ++last) {
    family.add("position", at_position, from_to(1, 100 - last), {Effect::weak}, last);
    family.add("position", at_position, from_to(1 + last, 100 - last, 5), {Effect::illegal}, last);
    family.add("undefined behaviour", at_position, from_to(1 + last, 100 - last, 3), undefined_effects, last);
  }
  family.add("position", at_choice, from_to(1, 100, 2));
  for (const int line : {11, 123, 232, 321, 333, 1212, 1331, 2221, 3132, 3333, 12321, 33333})
    family.add("line", after_line, from_to(22, 40, 2), {Effect::weak, Effect::weak, Effect::illegal}, line);

  const std::vector<int> sizes{10,   20,   31,   32,   50,   63,   64,   99,   100,  101,
                               127,  128,  200,  255,  256,  500,  511,  999,  1000, 1023,
                               1024, 2000, 4095, 4096, 5000, 8191, 9000, 9998, 9999, 10'000};
  family.add("table size", beyond_table, sizes);
  family.add("table size", wrapped_table, sizes);
  family.add("undefined behaviour", beyond_table, sizes, undefined_effects);
  for (const int trigger : {rare_game, rare_move, rare_choice})
    family.add("rare slip", trigger, {2, 5, 10, 20, 50, 100, 200, 300, 400, 499, 500});
  family.add("rare slip", rare_game, from_to(50, 500, 50), {Effect::illegal});
  for (const Effect effect : {Effect::weak, Effect::illegal})
    family.add("state between games", after_games, {1, 2, 3, 10, 50, 100, 127, 255, 256, 500, 999}, {effect});
  family.add("state between games", stale_pile, {0});
  family.add("state between games", stale_last, {0});
  family.add_uncovered("position in a large pile", at_position, from_to(103, largest_pile, 500), 2);
  family.judge(goes_wrong, 600);
}
