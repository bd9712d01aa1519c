#include <arena/game.hpp>
#include <set>

#include "takeaway.hpp"

using arena::takeaway::LastMove;
using arena::takeaway::Position;

namespace {

std::vector<int> sorted_once_each(const std::vector<int>& numbers) {
  const std::set<int> distinct(numbers.begin(), numbers.end());
  return {distinct.begin(), distinct.end()};
}

Position random_rules(arena::Random& random) {
  std::set<int> takes;
  for (const int count = random.between(2, 4); std::ssize(takes) < count;) takes.insert(random.between(1, 7));
  return {.copying = random.between(0, 1) == 1,
          .last_move = random.between(0, 1) == 1 ? LastMove::wins : LastMove::loses,
          .takes = {takes.begin(), takes.end()}};
}

}  // namespace

struct Takeaway {
  using Position = ::Position;

  static std::vector<Position> openings(arena::RuleReader& rules) {
    constexpr int largest = 1'000'000;
    const std::vector<int> piles = rules.numbers("cakes", arena::from_to(1, 40), 1, largest);
    std::vector<Position> variants(1);
    variants[0].takes = sorted_once_each(rules.numbers("takes", {1, 2, 3}, 1, largest));
    variants[0].copying = rules.flag("copying", false);
    if (rules.choice("last_move", {"loses", "wins"}) == "wins") variants[0].last_move = LastMove::wins;
    if (variants[0].takes.size() > 1000) rules.refuse("takes", "may hold at most 1,000 amounts");
    for (int more = rules.number("random_rules", 0, 0, 1000); more > 0; --more)
      variants.push_back(random_rules(rules.random()));
    if (piles.size() * (variants.size() + variants[0].takes.size()) > 10 * std::size_t{largest})
      rules.refuse("cakes", "has too many piles for so many amounts and rules");

    std::vector<Position> all;
    for (const int pile : piles) {
      for (const Position& variant : variants) all.emplace_back(variant).cakes = pile;
    }
    return all;
  }

  static std::string describe(const Position& opening) {
    std::string amounts;
    for (const int take : opening.takes) amounts += (amounts.empty() ? "" : " or ") + std::to_string(take);
    return opening.look() + " A turn takes " + amounts +
           (opening.copying ? "" : ", but not what was just taken") + ". The last move " +
           (opening.last_move == LastMove::wins ? "wins." : "loses.");
  }
};

ARENA_GAME(Takeaway)
