// What a game's game.cpp includes. It defines a struct, and names it in ARENA_GAME. The struct has
//
//   using Position = ...;                                   from the game's header
//   static std::vector<Opening> openings(RuleReader& rules);  each is played with each bot in each seat
//
// In a game of turns an Opening is a Position, and that is all. Any other game adds
//
//   static Scores referee(const Opening&, GameTable<Position>& table);    a score for each seat
//
// or, for two players, one that gives the Outcome for seat 0. A game with scores may have
//
//   static constexpr auto players = 3;                      or Players{2, 4}; by default 2
//   static constexpr auto rank_by = "points";               by default "wins": the highest score wins
//   static constexpr auto worst_score = -99;                for a fault; by default 0
//
// Optional:
//
//   static std::string describe(const Opening&);            a sentence for replays
//   static std::vector<GameCheck<Position>> checks();       for rubrics
//
// These run on many threads at once, and again for each replay, so they must keep no state of their own.
#pragma once

#if __cplusplus < 202002L
#error "A game needs C++20: add -std=c++20 to the compiler's flags."
#endif

#include <arena/detail/game_host.hpp>
#include <arena/position.hpp>
#include <functional>
#include <numeric>

namespace arena {

using Scores = std::vector<double>;

// The rule `players` chooses among these.
struct Players {
  int fewest = 2, most = fewest;
};

inline std::vector<int> from_to(int first, int last) {
  std::vector<int> numbers(last < first ? 0 : static_cast<std::size_t>(last - first) + 1);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

// The `rules` of a config or rubric. A wrong value, or a key that is never read, is refused with its line.
class RuleReader {
 public:
  RuleReader(detail::GameHost& host, std::uint64_t seed) : host_(host), random_(seed) {}

  int number(const std::string& key, int by_default, int least, int most) {
    return host_.require(ARENA_GAME_NUMBER, 0, {{least, most, by_default}, {key}}).numbers.at(0);
  }

  // Written as 12, [12, 13] or {from: 1, to: 40}.
  std::vector<int> numbers(const std::string& key, std::vector<int> by_default, int least, int most) {
    by_default.insert(by_default.begin(), {least, most});
    return host_.require(ARENA_GAME_NUMBERS, 0, {std::move(by_default), {key}}).numbers;
  }

  bool flag(const std::string& key, bool by_default) {
    return host_.require(ARENA_GAME_FLAG, 0, {{by_default ? 1 : 0}, {key}}).numbers.at(0) != 0;
  }

  // One of the choices, of which the first is the default.
  std::string choice(const std::string& key, const std::vector<std::string>& choices) {
    return choices.at(static_cast<std::size_t>(ask(ARENA_GAME_CHOICE, key, choices).numbers.at(0)));
  }

  // Written as one text, or a list.
  std::vector<std::string> texts(const std::string& key, const std::vector<std::string>& by_default) {
    return ask(ARENA_GAME_TEXTS, key, by_default).texts;
  }

  // For values that do not go together: refuse("in_a_row", "is longer than the board").
  [[noreturn]] void refuse(const std::string& key, const std::string& why) {
    ask(ARENA_GAME_REFUSE, key, {why});
    throw detail::Stop();
  }

  // For openings that are drawn from the seed of the config or rubric.
  Random& random() { return random_; }

 private:
  const Message& ask(int kind, const std::string& key, std::vector<std::string> texts) {
    texts.insert(texts.begin(), key);
    return host_.require(kind, 0, {{}, std::move(texts)});
  }

  detail::GameHost& host_;
  Random random_;
};

// What a referee plays at. The seats count from 0. When a bot faults, the arena moves for it, or ends the
// game from within ask. So every move that a referee sees is legal.
template <class Position>
class GameTable {
 public:
  using Move = typename Position::Move;

  GameTable(detail::GameHost& host, std::uint64_t seed, int players)
      : host_(host), random_(seed), players_(players) {}

  int players() const { return players_; }

  // The side learns this position, and nothing else.
  Move ask(int side, const Position& position) {
    std::optional<Move> move = try_asking(side, position);
    if (!move) throw detail::Stop();
    return *std::move(move);
  }

  // Simultaneous moves, from a position for each seat. If both of two sides fault, both lose.
  std::vector<Move> ask_all(const std::vector<Position>& positions) {
    if (std::ssize(positions) != players_)
      host_.fail("gave ask_all() fewer or more positions than there are players");
    std::vector<Move> moves;
    for (int side = 0; side < players_; ++side) {
      if (std::optional<Move> move = try_asking(side, positions[static_cast<std::size_t>(side)]))
        moves.push_back(*std::move(move));
    }
    if (moves.size() < positions.size()) throw detail::Stop();
    return moves;
  }

  std::array<Move, 2> ask_both(const Position& of_side_0, const Position& of_side_1) {
    std::array moves{try_asking(0, of_side_0), try_asking(1, of_side_1)};
    if (!moves[0] || !moves[1]) throw detail::Stop();
    return {*std::move(moves[0]), *std::move(moves[1])};
  }

  // The story of the game, which bots never hear. A side's name goes before its sentence: "bid 3."
  void tell(int side, const std::string& sentence) { host_.require(ARENA_GAME_TELL, side, encode(sentence)); }
  void remark(const std::string& sentence) { host_.require(ARENA_GAME_REMARK, 0, encode(sentence)); }

  // As tell, but `arena play` keeps it from a person in another seat: "drew a king."
  void confide(int side, const std::string& sentence) {
    host_.require(ARENA_GAME_CONFIDE, side, encode(sentence));
  }

  // A board to go with the next sentence.
  void show(const Grid& grid) { host_.require(ARENA_GAME_SHOW, 0, encode(grid)); }

  // The game's only source of chance. No bot can tell its numbers from its own seed.
  Random& random() { return random_; }

 private:
  std::optional<Move> try_asking(int side, const Position& position) {
    if (!host_.request(ARENA_GAME_ASK, side, host_.wire_form(position))) return std::nullopt;
    return decode<Move>(host_.reply());
  }

  detail::GameHost& host_;
  Random random_;
  int players_;
};

// A check for rubrics: the bot plays against `opponent`, and passes if none of its moves meets an objection.
template <class Position>
struct GameCheck {
  using Move = typename Position::Move;

  std::string name;
  std::function<std::string(const Position&, const Move&)> objection;  // a sentence, or empty
  std::function<Move(const Position&, Random&)> opponent{};            // by default, random moves
};

}  // namespace arena

#include <arena/detail/game_descriptor.hpp>

// Write ARENA_GAME(MyGame) once, after the struct.
#define ARENA_GAME(Definition)                             \
  extern "C" const ::arena_game_descriptor* arena_game() { \
    return ::arena::detail::describe_game<Definition>();   \
  }
