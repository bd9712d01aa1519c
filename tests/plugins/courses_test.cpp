// Othello, tiles and trails, which a course can set as they are.
#include "othello/othello.hpp"
#include "plugins/game_desk.hpp"
#include "tiles/tiles.hpp"

using arena::test::Desk;
using arena::test::Has;
using arena::test::standing_of;
using nlohmann::json;

namespace {

std::int64_t lines_from(const arena::othello::Position& position, int moves) {
  if (moves == 0) return 1;
  std::int64_t lines = 0;
  for (const arena::othello::Move move : position.moves())
    lines += lines_from(position.after(move), moves - 1);
  return lines;
}

}  // namespace

TEST_CASE("othello has the known numbers of lines, and a side with no placement passes") {
  using arena::othello::Position;
  const std::string free(27, '.');
  const Position start{8, 'X', free + "OX......XO" + free};
  for (int moves = 1; const std::int64_t lines : {4, 12, 56, 244, 1396, 8200, 55092})
    CHECK(lines_from(start, moves++) == lines);

  const Position stuck{4, 'X', "OX.............."};
  CHECK(stuck.moves() == std::vector{arena::othello::pass});
  const Position ended = stuck.after(arena::othello::pass).after({3, 1});
  CHECK(ended.moves().empty());
  CHECK(ended.outcome() == arena::Outcome::loss);
}

TEST_CASE_FIXTURE(Desk, "on 4 by 4, the side that moves first loses othello") {
  CHECK(arena({"solve", "othello", "--rules", "size: 4", "--format", "json"}).json()["value"] == "loss");
  CHECK(arena({"solve", "othello", "--rules", "size: 5"}).err == Has{"4, 6, 8 or 10"});
}

TEST_CASE("tiles merge once in a move, those nearest the wall first") {
  using arena::tiles::Move;
  const arena::tiles::Position board{{2, 2, 2, 0, 4, 4, 8, 0, 2, 2, 2, 2, 0, 4, 0, 4}, 10};
  CHECK(board.after(Move::left).cells == std::array{4, 2, 0, 0, 8, 8, 0, 0, 4, 4, 0, 0, 8, 0, 0, 0});
  CHECK(board.after(Move::right).cells == std::array{0, 0, 2, 4, 0, 0, 8, 8, 0, 0, 4, 4, 0, 0, 0, 8});
  CHECK(board.after(Move::down).cells == std::array{0, 2, 0, 0, 2, 4, 2, 0, 4, 2, 8, 2, 2, 4, 2, 4});
  CHECK(board.after(Move::left).score == 10 + 4 + 8 + 8 + 8);
  CHECK(arena::tiles::Position{{2, 4}}.moves() == std::vector{Move::down, Move::right});
}

TEST_CASE_FIXTURE(Desk, "random moves score about 1,100 at tiles") {
  const json random = run("{game: tiles, seed: 1, repeat: 1000, bots: [builtin:random]}")["standings"][0];
  CHECK(random["points"] > 1040);
  CHECK(random["points"] < 1150);
  CHECK(arena({"solve", "tiles"}).status == 2);
}

TEST_CASE_FIXTURE(
    Desk, "trails gives a point for each rival that is outlived, and half for each that goes out too") {
  write("rules_test.py", R"(import sys
from random import Random
sys.path[:0] = sys.argv[1:]
import game

class Table:
    def __init__(self, *ways):
        self.players, self.random, self.ways = len(ways), Random(0), ways
        self.random.randrange = lambda size: 0  # walls in the corners only
        self.show = self.tell = lambda *_: None
    def ask(self, seat, position):
        return self.ways[seat]

assert game.referee(15, Table("down", "up", "left", "right")) == [1.5] * 4, "all meet in the middle"
assert game.referee(15, Table("up", "down", "up", "right")) == [0.5, 0.5, 2.5, 2.5], "two go out in turn 4, and two in turn 8"
assert game.referee(15, Table("up", "down", "up", "left")) == [1, 1, 3, 1]
assert game.referee(15, Table("up", "left")) == [0, 1]
for size in 5, 6, 15:
    for seed in range(20):
        board = [["#" if cell == "#" else "." if cell == "." else "@" for cell in row]
                 for row in game.start(size, 4, Random(seed)).board]
        assert board == [list(row) for row in zip(*board[::-1])]
)");
  const auto source = arena::test::source_folder();
  shell(fmt::format("python3 -B rules_test.py '{0}/sdk/examples/trails' '{0}/sdk/python'", source.string()));
}

TEST_CASE_FIXTURE(Desk, "test-game finds no mistake in any of them") {
  for (const char* game : {"othello", "tiles", "trails"})
    CHECK_MESSAGE(arena({"test-game", game}).status == 0, game);
}

TEST_CASE_FIXTURE(Desk, "a course's own othello is used in place of the bundled one") {
  shell("arena new game othello --language python");
  CHECK(arena({"solve", "othello"}).out == Has{"The heaps are"});
  CHECK(run("{game: othello, bots: [builtin:perfect, builtin:random]}").contains("game_hash"));
}
