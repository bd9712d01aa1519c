// What a position can do in Python, in a bot and in a plain program.
#include "python/python_desk.hpp"
#include "support/needs.hpp"

namespace arena::test {
namespace {

// Runs classes of tests/python/plain_tests.py, with the Python of the arena.
void run_plain_tests(const Desk& desk, const std::string& classes) {
  fs::copy(source_folder() / "tests/python/plain_tests.py", desk.path());
  const Outcome outcome =
      desk.shell("PYTHONPATH='" + (build_folder() / "share/arena/python").string() +
                 "' \"${ARENA_PYTHON:-python3}\" -B plain_tests.py " + classes + " 2>&1 || true");
  CHECK_MESSAGE(outcome.out.ends_with("\nOK\n"), outcome.out);
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "an illegal move in a bot's search is an exception at its line") {
  write("offboard.py", "class Player:\n  def move(self, p):\n    p.after((8, 8))\n    return p.moves()[0]\n");
  const nlohmann::json fault = arena({"match", "offboard.py", "builtin:random", "--game", "connect",
                                      "--rules", "{columns: 4, rows: 4}", "--format", "json"})
                                   .json()["fault_examples"][0];
  CHECK(fault["kind"] == "exception");
  CHECK(fault["cause"] ==
        "raised IllegalMove in offboard.py, line 3: (8, 8) is not legal here. "
        "Legal moves: (1, 1), (2, 1), (3, 1), (4, 1)");
}

TEST_CASE_FIXTURE(Desk, "a book that was pickled outside the arena serves a bot") {
  write("booked/bot.py", R"(import pickle
BOOK = pickle.load(open("book.pickle", "rb"))
class Player:
  game = "takeaway"
  def move(self, position):
    assert next(iter(BOOK)).moves() == [1, 2, 3]
    return BOOK.get(position) or position.moves()[0]
)");
  run_plain_tests(*this, "Book");
  CHECK(arena({"match", "booked", "builtin:random", "--format", "json"}).json()["fault_examples"].dump() ==
        "[]");
}

TEST_CASE_FIXTURE(Desk, "a plain program makes positions, and plays games") {
  fs::copy(source_folder() / "tests/python/kinds", path() / "kinds");
  run_plain_tests(*this, "Positions Kinds Games");
}

TEST_CASE_FIXTURE(Desk, "numpy's values are taken as Python's own" * needs_package("numpy")) {
  run_plain_tests(*this, "Numpy");
}

}  // namespace arena::test
