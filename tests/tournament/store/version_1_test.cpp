// tests/fixtures/run-v1 was written by version 1.0.0. Every later version must open it, so never remake it.
#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Desk;
using test::Has;

TEST_CASE_FIXTURE(Desk, "a run of schema version 1 opens whole") {
  fs::copy(test::source_folder() / "tests/fixtures/run-v1", path() / "old");
  const nlohmann::json then = nlohmann::json::parse(read("old/results.json"));
  const nlohmann::json now = arena({"merge", "old", "--out", "copy", "--format", "json"}).json();
  // Later versions may add keys, but must keep these.
  const nlohmann::json flat_then = then.flatten();
  const nlohmann::json flat_now = now.flatten();
  for (const auto& item : flat_then.items())
    CHECK_MESSAGE(flat_now.at(item.key()) == item.value(), item.key());

  CHECK(arena({"replay", "old", "6"}).out ==
        Has{"perfect took 3, leaving 2.\n  loud | I see 2\n  3. loud took 1, leaving 1.\n"});
  CHECK(arena({"replay", "old", "8"}).out == Has{"Fault (illegal_move): loud took 4 cakes with 6 left"});
  CHECK(arena({"report", "old"}).status == 0);
}

TEST_CASE_FIXTURE(Desk, "a token of version 1.0.0 still replays") {
  CHECK(
      arena({"replay", "--bot", "builtin:modest", "--case", "1CmNha2VzBAwCAASZmd2p8buA6AoAAAAAAdSYWw"}).out ==
      Has{"The opponent chose to move second.\n  2. Your bot took 1, leaving 5.\n"});
}
