#include "games/cakes/trials.hpp"

#include "games/cakes/game.hpp"

namespace arena::cakes {
namespace {

constexpr int games_instead_of_a_search = 60;

class CakesTurns : public Turns {
 public:
  const Game& game() const override { return cakes::game(); }

  Situation start(const Setup& setup) const override {
    const Pile pile = decode<Pile>(setup).value();
    return {static_cast<Side>(pile.chooser), {FirstMove::method, encode(FirstMove{pile.cakes})}};
  }

  std::vector<Message> moves(const Call& call) const override {
    if (call.method == FirstMove::method) return {encode(false), encode(true)};
    const Move now = decode<Move>(call.arguments).value();
    std::vector<Message> takes;
    for (const int take : legal_moves(now.cakes, now.last)) takes.push_back(encode(take));
    return takes;
  }

  Situation after(const Situation& now, const Message& move) const override {
    const int cakes = now.call.arguments.numbers[0];
    const int given = move.numbers[0];
    const bool is_choice = now.call.method == FirstMove::method;
    const Move next = is_choice ? Move{cakes, 0} : Move{cakes - given, given};
    return {is_choice && given == 1 ? now.mover : other(now.mover),
            {Move::method, encode(next)},
            next.cakes == 0 || (next.cakes == 1 && next.last == 1)};
  }

  int value(const Call& call) const override {
    if (call.method == FirstMove::method) return 1;
    const Move now = decode<Move>(call.arguments).value();
    return now.cakes == 0 || mover_wins(now.cakes, now.last) ? 1 : -1;
  }
};

}  // namespace

const Turns& turns() {
  static const CakesTurns rules;
  return rules;
}

Trial trial_of(int pile, Role role, Coverage coverage, std::uint64_t seed) {
  Trial trial{.setup = make_setup(pile, role == Role::chooser ? 0 : 1),
              .seed = seed,
              .coverage = coverage,
              .may_be_given_up = true,
              .sampled_games = coverage == Coverage::sample ? 1 : games_instead_of_a_search};
  if (role != Role::chooser) trial.first_answer = encode(role == Role::forced_second);
  return trial;
}

}  // namespace arena::cakes
