// All that a bot costs is charged to it, and bounded.
#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

// What `check` says of the bot, in games that would take it far longer than the budget.
std::string under_budget(const Site& site, const Orders& orders, const std::string& limits = "move: 5s") {
  site.write("rubric.yaml",
             "game: cakes\nlimits: {" + limits +
                 "}\ntests: [{name: T, check: no_faults, points: 1, budget: 300ms, credit: proportional}]");
  Running running = site.start({"check", site.bot(orders), "--rubric", "rubric.yaml"});
  REQUIRE(running.process().wait_for(std::chrono::minutes(1)));
  return running.finish().out;
}

}  // namespace

TEST_IN_ONE_SETTING("printing and tampering excuse no time") {
  for (const Orders& orders : std::vector<Orders>{{"print and doze", "10"},
                                                  {"close the channel", "", "destructor"},
                                                  {"doze and claim no time", "20"},
                                                  {"doze after last words"}}) {
    INFO(orders.behaviour);
    CHECK(under_budget(site, orders) == Has{"it had used this test's budget of 300ms"});
  }
  CHECK(under_budget(site, {"nothing"}) == Has{"Score: 1/1"});
}

TEST_IN_ONE_SETTING("a budget cuts a long call short") {
  CHECK(under_budget(site, {"sleep", "100000"}, "move: 1h") == Has{"budget of 300ms by game 1 of"});
}

TEST_IN_ONE_SETTING("a bot that uses up a pairing's time forfeits the rest of it") {
  for (const Orders& orders :
       std::vector<Orders>{{"sleep", "60"}, {"sleep and exit", "5000"}, {"sleep", "60", "destructor"}}) {
    INFO(orders.behaviour, " in ", orders.moment);
    const nlohmann::json results =
        site.match(site.bot(orders), "move: 60s, pairing: 200ms", "cakes: {from: 5, to: 24}");
    CHECK(standing_of(results, "bot").at("faults").at("timeout") > 30);
    CHECK(standing_of(results, "perfect").at("faults").empty());
    CHECK(results.at("fault_examples").at(0).at("cause").get<std::string>() == Has{"in a pairing is 200ms"});
  }
  check_no_fault(site.match(site.bot({"nothing"}), "pairing: 200ms"));
}

TEST_IN_ONE_SETTING("a pairing's limit holds in a rubric's games against opponents, for each anew") {
  site.write("rubric.yaml", R"(game: cakes
limits: {move: 60s, pairing: 100ms}
rules: {cakes: [6, 7]}
tests: [{name: T, check: no_faults, points: 1, credit: proportional, opponents: [builtin:perfect, builtin:modest]}])");
  const std::string feedback =
      site.arena({"check", site.bot({"sleep", "5000"}), "--rubric", "rubric.yaml"}).out;
  CHECK(test::unwrapped(feedback) == Has{"It forfeited 6 games"});
  CHECK(feedback != Has{"global or static"});
}

TEST_IN_ONE_SETTING("a run names the bot that takes most of its time, unless a limit is set") {
  const std::string bot = site.bot({"sleep", "1200", "destructor"});
  CHECK(site.arena(Site::match_arguments(bot)).err == Has{"warning: bot has taken "});
  CHECK(site.arena(Site::match_arguments(bot, "move: 5s, pairing: 1min")).err != Has{"has taken"});
}

TEST_IN_ONE_SETTING("a slow bot is named once, however many rounds it plays") {
  site.write(
      "swiss.yaml",
      "{game: cakes, format: swiss, swiss_rounds: 2, rules: {cakes: [6]}, limits: {move: 5s}, bots: [" +
          site.bot({"sleep", "1200", "destructor"}) + ", builtin:perfect, builtin:modest, builtin:random]}");
  const std::string warnings = site.arena({"run", "swiss.yaml", "--out", "run"}).err;
  REQUIRE(warnings == Has{"warning: bot has taken "});
  CHECK(warnings.find("has taken") == warnings.rfind("has taken"));
}

TEST_IN_ONE_SETTING("a run is not resumed under another limit on its pairings") {
  const auto run = [&](const std::string& limits) {
    site.write("t.yaml", "{game: cakes, bots: [builtin:perfect, builtin:modest], limits: {" + limits + "}}");
    return site.arena({"run", "t.yaml", "--out", "run", "--resume"});
  };
  REQUIRE(run("pairing: 10s").status == 0);
  CHECK(run("pairing: 10s").err == Has{"1 pairing kept"});
  CHECK(run("").err == Has{R"(limits.pairing is absent, not "10s")"});
}

TEST_IN_ONE_SETTING("long illegal answers are not stored") {
  site.write("bot.cpp", R"(#include <arena/sdk.hpp>
struct Bot : arena::rpg::Player {
  arena::rpg::Loadout loadout(const arena::rpg::Encounter& encounter) override {
    return encounter.boss.hit_points % 2 == 0 ? arena::rpg::Loadout{std::string(60000, 1)} : arena::rpg::Loadout(25000, "a");
  }
};
ARENA_BOT(Bot))");
  const nlohmann::json results =
      site.arena({"match", "bot.cpp", "builtin:optimal", "--out=run", "--format=json"}).json();
  CHECK(standing_of(results, "bot").at("faults").dump() == R"({"illegal_move":20})");
  CHECK(fs::file_size(site / "run/run.db") < 100 * kibibyte);
  CHECK(site.arena({"replay", "run", "1"}).out == Has{"Fault (illegal_move): bot "});
}

}  // namespace arena::test
