#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Desk;
using test::Has;

namespace {

// Compiles a student's unit test, which may include the bundled bots, and gives what it prints.
std::string unit_test(const Desk& desk, const std::string& source) {
  desk.write("test.cpp", "#include <arena/testing.hpp>\n#include <iostream>\n" + source);
  return desk
      .shell(fmt::format(
          "g++ -std=c++20 -Wall -Wextra -Werror -I '{0}/sdk/include' -I '{0}' test.cpp && ./a.out",
          test::source_folder().string()))
      .out;
}

std::string record_in_match(const Desk& desk, const std::string& first, const std::string& second,
                            const std::string& rules) {
  return test::standing_of(
      desk.arena({"match", "builtin:" + first, "builtin:" + second, "--rules", rules, "--format", "json"})
          .json(),
      first)["record"];
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "games in a unit test end as the arena's do") {
  const std::string records = unit_test(*this, R"(
#undef ARENA_BOT
#define ARENA_BOT(...)
#include "bots/cakes/modest.cpp"
#include "bots/cakes/perfect.cpp"
#include "bots/castles/adaptive.cpp"
#include "bots/castles/majority.cpp"
#include "sdk/examples/takeaway/takeaway.hpp"
struct Glutton : Modest { int move(int, int) override { return 4; } };
struct Shopper : arena::rpg::Player {
  std::string weapon;
  explicit Shopper(std::string name) : weapon(name) {}
  arena::rpg::Loadout loadout(const arena::rpg::Encounter&) override { return {weapon}; }
};
struct Nibbler : arena::takeaway::Player {
  int move(const arena::takeaway::Position& position) override { return position.moves().front(); }
};
int main() {
  Modest modest;
  Perfect perfect;
  int wins = 0;
  for (int pile = 1; pile <= 20; ++pile)
    wins += arena::play(modest, perfect, pile).first_won + arena::play(perfect, modest, pile).second_won;
  std::cout << wins << '-' << 40 - wins << "-0\n";

  Adaptive adaptive;
  Majority majority;
  arena::castles::Battle battle;
  battle.rounds = 5;
  std::cout << arena::play(adaptive, majority, battle).first_won << arena::play(majority, majority).is_tie();

  Glutton glutton;
  const arena::GameResult spoilt = arena::play(perfect, glutton, 9);
  std::cout << spoilt.first_won << spoilt.second_illegal;

  Shopper dagger("Dagger"), axe("Greataxe");
  const auto against = [&](arena::rpg::Fighter boss) {
    return arena::play(dagger, axe, {arena::rpg::Goal::cheapest_win, 100, boss, arena::rpg::default_shop()});
  };
  std::cout << against({1, 1, 0}).first_won << against({100, 8, 0}).second_won << against({900, 50, 0}).is_tie();

  Nibbler nibbler;
  const arena::takeaway::Position two{2, 0, true, arena::takeaway::LastMove::loses, {1}};
  std::cout << arena::play(nibbler, nibbler, two).first_won;
})");
  CHECK(records == record_in_match(*this, "modest", "perfect", "cakes: {from: 1, to: 20}") + "\n11111111");
}

TEST_CASE_FIXTURE(Desk, "armies go to war, outcomes print, and a plan can be asked whether it is legal") {
  CHECK(unit_test(*this, R"(using namespace arena::castles;
int main() {
  const std::vector<Army> armies{Army(BattlePlan::all_to_castle_one()), Army(BattlePlan::all_to_castle_ten())};
  std::cout << war(armies)[0].name << ' ' << BattlePlan::all_to_castle_five().fight(BattlePlan::all_to_castle_ten()) << ' ';
  const BattlePlan owing{{-50, 0, 0, 0, 0, 0, 0, 50, 50, 50}}, brief{{50, 50}};
  std::cout << armies[0].is_legal() << owing.is_legal() << brief.is_legal() << ' ';
  try { brief.fight(owing); } catch (const std::out_of_range& error) { std::cout << error.what(); }
})") == Has{"All to Castle Ten lose 100 a battle needs one number for each castle"});
}

TEST_CASE_FIXTURE(Desk, "the sample plans and the default shop can be passed on as functions") {
  CHECK(unit_test(*this, R"(template <class Make> int size_of(Make make) { return make().size(); }
int main() { std::cout << size_of(arena::castles::sample_plans) << ' ' << size_of(arena::rpg::default_shop); }
)") == "3 16");
}

TEST_CASE_FIXTURE(Desk, "a unit test that calls a Player itself gives it time") {
  CHECK(unit_test(*this, R"(struct Thinker : arena::cakes::Player {
  bool firstmove(int) override { return arena::time_left() > std::chrono::seconds(50); }
  int move(int, int) override {
    int turns = 0;
    while (arena::time_left().count() > 0) turns = 1;
    return turns;
  }
};
int main() {
  std::cout << Thinker().move(5, 0) << Thinker().move(5, 0) << Thinker().firstmove(5);
  Thinker patient;
  arena::restart_clock(std::chrono::seconds(60));
  std::cout << patient.firstmove(5);
})") == "1101");
}

TEST_CASE_FIXTURE(Desk, "a bot that thinks until time_left is low uses its time, and never runs out") {
  write("thinker.cpp", test::cakes_bot(R"(using namespace std::chrono_literals;
    if (arena::time_left() < 200ms || arena::time_left() > 300ms) return 0;
    while (arena::time_left() > 150ms) {})"));
  write("ponderer.py", test::python_bot(R"(assert 0.2 < arena.time_left() <= 0.3
    while arena.time_left() > 0.15: pass)",
                                        "import arena\n"));
  const nlohmann::json results =
      run("game: cakes\nrules: {cakes: 4}\nlimits: {move: 300ms}\nbots: [thinker.cpp, ponderer.py]");
  CHECK(results["fault_examples"].empty());
  CHECK(results["games"] == 2);
}

TEST_CASE_FIXTURE(Desk, "a bot's own function time_left comes before the SDK's") {
  write("bot.cpp", "#include <arena/sdk.hpp>\nusing namespace arena;\nint time_left() { return 1; }\n" +
                       test::cakes_bot("if (time_left() != 1) return 0;"));
  CHECK(arena({"match", "bot.cpp", "builtin:modest", "--format", "json"}).json()["fault_examples"].empty());
}

TEST_CASE_FIXTURE(Desk, "a comment does not decide whether a bot builds") {
  for (const std::string comment : {"", "// chronological time_left castles rpg\n"}) {
    write("bot.cpp", test::cakes_bot("return std::ratio<1, 2>::num;") + comment);
    CHECK(arena({"build", "bot.cpp", "-o", "bot.so"}).status == 0);
  }
}
