// What a Python bot's process holds of its game.
#include "base/text/words.hpp"
#include "python/python_desk.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

// It faults if the library in its process offers more than a Position does, or holds a word of the checks.
constexpr auto searcher = R"(import ctypes, sys
frame = sys._getframe()
while "in_play" not in frame.f_locals: frame = frame.f_back
file = frame.f_locals["file"]
class Descriptor(ctypes.Structure):
  _fields_ = [("version", ctypes.c_uint32), ("name", ctypes.c_char_p), ("types", ctypes.c_char_p),
              ("find", ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p))]
describe = ctypes.PyDLL(file).arena_game
describe.restype = ctypes.POINTER(Descriptor)
find = describe().contents.find
assert find(b"moves")
assert not any(map(find, b"checks objection opponent referee openings describe".split()))
assert b"friendly" + b" rounds".lower() not in open(file, "rb").read()
class Player:
  def move(self, position): return position.moves()[0]
)";

std::string faults_in(const Desk& desk, const std::string& game, const std::string& bot = "searcher.py") {
  return desk
      .arena({"match", bot, "builtin:random", "--game", game, "--limits", "move: 2s", "--format", "json"})
      .json()["fault_examples"]
      .dump();
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "a Python bot's process holds the public rules, and no check, referee or opponent") {
  Golden golden("ready-library");
  write("searcher.py", searcher);
  CHECK(faults_in(*this, "dilemma") == "[]");
  fs::copy(source_folder() / "sdk/examples/dilemma", path() / "own");
  CHECK(faults_in(*this, "./own") == "[]");

  fs::copy(source_folder() / "tests/released/1.2.0/ready", path() / "ready");
  CHECK(faults_in(*this, "./ready") == "[]");
  write("ready/bluff.hpp", text::replaced(read("ready/bluff.hpp"), "int card", "bool card"));
  const std::string match = "arena match searcher.py builtin:random --game ./ready";
  golden.add(shell(match, 2));
  fs::remove(path() / "ready/bluff.hpp");
  golden.add(shell(match, 2));
}

TEST_CASE_FIXTURE(Desk, "the rules are built only for a Python bot, and once, whatever the Position's form") {
  environment.at(2) = "ARENA_CACHE=" + (path() / "cache").string();
  write("count/count.hpp", R"(#pragma once
#include <arena/position.hpp>
template <int Start>
struct Counter {
  static constexpr auto game = "count";
  using Move = int;
  int left = Start;
  ARENA_FIELDS(left)
  std::vector<int> moves() const { return left > 0 ? std::vector{1} : std::vector<int>(); }
  Counter after(int) const { return {left - 1}; }
  arena::Outcome outcome() const { return arena::Outcome::loss; }
};
using Player = arena::PlayerOf<Counter<3>>;
)");
  write("count/game.cpp", R"(#include <arena/game.hpp>
#include "count.hpp"
struct Game {
  using Position = Counter<3>;
  static std::vector<Position> openings(arena::RuleReader&) { return {{}}; }
};
ARENA_GAME(Game)
)");
  write("searcher.py", searcher);
  const auto libraries = [&] { return shell("ls -i cache/v1/*.so").out; };
  CHECK(faults_in(*this, "./count", "builtin:perfect") == "[]");
  const std::size_t before = text::lines(libraries()).size();
  CHECK(faults_in(*this, "./count") == "[]");
  const std::string built = libraries();
  CHECK(text::lines(built).size() == before + 1);
  CHECK(faults_in(*this, "./count") == "[]");
  CHECK(libraries() == built);
}

}  // namespace arena::test
