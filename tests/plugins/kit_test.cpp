#include <nlohmann/json.hpp>

#include "players/runtimes/runtime.hpp"
#include "plugins/catalog.hpp"
#include "support/program.hpp"

namespace arena::test {

TEST_CASE("every bundled game has a starter, a rubric, a random bot, and the source of each bot") {
  for (const std::string& name : bundled_game_names()) {
    CAPTURE(name);
    const GameKit& kit = find_game(name)->kit();
    CHECK(fs::exists(kit.starter.string() + default_runtime().extension()));
    CHECK(fs::exists(kit.rubric));
    CHECK(kit.bots.contains("random") != kit.house_bots.contains("random"));
    for (const auto& bot : kit.bots)
      CHECK(kit.files.contains("bots/" + bot.first + (kit.python_rules.empty() ? ".cpp" : ".py")));
    CHECK(kit.header.empty() != kit.files.contains(name + ".hpp"));
    CHECK(kit.header.empty() == (!kit.rules_library && kit.python_rules.empty()));
  }
}

TEST_CASE_FIXTURE(Desk, "test-game tries the starter in each language") {
  arena({"new", "game", "nim"});
  write("nim/starter.py", "class Player:\n  def move(self, position)\n");
  const Outcome tried = arena({"test-game", "./nim", "--games", "1", "--format", "json"});
  CHECK(tried.status == 1);
  CHECK(tried.json()["mistake"].get<std::string>() == Has{"starter.py"});
}

}  // namespace arena::test
