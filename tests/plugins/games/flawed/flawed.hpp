// A count down by ones and twos, in which the rule `flaw` switches one mistake on.
#pragma once

#include <algorithm>
#include <arena/position.hpp>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace flawed {

ARENA_ENUM(Flaw, none, throws, crashes, overflows, hangs, exits, prints, cycles, endless, forgets, nameless,
           zero_byte, same_words, moves_again)

inline int recurse(int depth) {
  std::array<volatile char, 1000> frame{};
  return depth < 0 ? 0 : recurse(depth + 1) + frame[1];
}

struct Position {
  static constexpr auto game = "flawed";
  using Move = int;

  Flaw flaw = Flaw::none;
  int left = 0, turn = 0;
  std::string note;
  ARENA_FIELDS(flaw, left, turn, note)

  std::vector<Move> moves() const { return left > 1 ? std::vector{1, 2} : std::vector<Move>(left, 1); }

  Position after(Move take) const {
    static int calls = 0;
    Position next{flaw, left - take, flaw == Flaw::moves_again && take == 2 ? turn : 1 - turn, note};
    if (flaw == Flaw::endless) next.left = left + 1;
    if (flaw == Flaw::forgets) next.note = std::to_string(++calls);
    if (flaw == Flaw::prints) std::puts("debugging");
    // Most flaws show only in a game of nothing but twos, which is rare from a large count.
    if (take == 1) next.note += "one";
    if (flaw != Flaw::forgets) next.note.resize(std::min<std::size_t>(next.note.size(), 1));
    if (next.left == 0 && next.note.empty()) next.go_wrong();
    return next;
  }

  void go_wrong() {
    if (flaw == Flaw::throws) throw std::out_of_range("no such square");
    if (flaw == Flaw::crashes) left = std::vector<int>(1)[turn + 5];
    if (flaw == Flaw::overflows) left = recurse(0);
    if (flaw == Flaw::hangs) std::this_thread::sleep_for(std::chrono::seconds(60));
    if (flaw == Flaw::exits) std::exit(0);
    if (flaw == Flaw::cycles) left = 4;
    if (flaw == Flaw::nameless) flaw = static_cast<Flaw>(99), left = 1;
    if (flaw == Flaw::zero_byte) note += '\0';
  }

  static arena::Outcome outcome() { return arena::Outcome::loss; }
  int mover() const { return turn; }
  std::string text(Move take) const { return flaw == Flaw::same_words ? "some" : std::to_string(take); }
};

using Player = arena::PlayerOf<Position>;

}  // namespace flawed
