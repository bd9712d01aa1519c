#include <arena/random.hpp>
#include <nlohmann/json.hpp>

#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Desk;
using test::Has;
using test::standing_of;

namespace {

void check_ratings_follow_scores(const json& results) {
  const json& standings = results.at("standings");
  for (std::size_t place = 1; place < standings.size(); ++place) {
    const json& upper = standings[place - 1];
    const json& lower = standings[place];
    INFO(upper.dump(), " above ", lower.dump());
    CHECK(upper.at("rating") >= lower.at("rating"));
    if (upper["score"] == lower["score"]) CHECK(upper["rating"] == lower["rating"]);
  }
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "ratings follow the scores in any mix of steady, random and failing bots and plans") {
  write("unsure.cpp",
        "#include <arena/sdk.hpp>\nstruct Bot : arena::castles::Player {\n"
        "  arena::castles::Allocation allocation(const arena::castles::Battle&) override {\n"
        "    return {0, 0, 0, 0, 0, 20, 20, 20, 20, arena::rng().between(0, 3) == 0 ? 0 : 20};\n  }\n};\n"
        "ARENA_BOT(Bot)\n");
  write("damaged.so", "");
  const std::vector<std::string> kinds{"path: 'builtin:random'",
                                       "path: 'builtin:random'",
                                       "path: 'builtin:adaptive'",
                                       "path: 'builtin:uniform'",
                                       "path: 'builtin:majority'",
                                       "path: 'builtin:proportional'",
                                       "path: unsure.cpp",
                                       "path: damaged.so",
                                       "allocations: [0, 0, 0, 0, 0, 0, 25, 25, 25, 25]",
                                       "allocations: [11, 11, 11, 11, 11, 11, 11, 11, 11, 1]"};
  Random random(3);
  for (int round = 0; round < 25; ++round) {
    std::string config = "game: castles\nseed: " + std::to_string(round);
    config += "\nrepeat: " + std::to_string(random.between(1, 30));
    config += "\nrules: {rounds: " + std::to_string(random.between(1, 3)) + "}\nbots:\n";
    for (int left = random.between(3, 8); left > 0; --left)
      config += "  - {name: e" + std::to_string(left) + ", " + kinds[random() % kinds.size()] + "}\n";
    CAPTURE(config);
    check_ratings_follow_scores(run(config));
  }
}

TEST_CASE_FIXTURE(Desk, "a match says when its games were the same") {
  test::Golden golden("same-games");
  const auto repeated = [&](const char* rules, const char* first, const char* second) {
    return arena({"match", first, second, "--rules", rules, "--repeat", "20", "--seed", "1"}).out;
  };
  const std::string same = repeated("rounds: 1", "builtin:majority", "builtin:uniform");
  golden.add("one round", same);
  CHECK(same != Has{"not significant"});
  golden.add("two piles", repeated("cakes: [12, 13]", "builtin:perfect", "builtin:modest"));
  CHECK(repeated("rounds: 1", "builtin:majority", "builtin:random") != Has{"the same"});
}

TEST_CASE_FIXTURE(Desk, "a gauntlet ranks its challengers apart, with each entrant's games and share") {
  test::Golden golden("gauntlet");
  const json results =
      run("game: castles\nseed: 1\nrules: {castles: 2}\nrepeat: 10\ngauntlet: [new]\nbots:\n"
          "  - {name: new, allocations: [40, 60]}\n  - {name: top, allocations: [0, 100]}\n"
          "  - {name: low, allocations: [100, 0]}\n  - {name: half, allocations: [50, 50]}\n");
  CHECK(results["standings"][0]["name"] == "new");
  CHECK(standing_of(results, "new")["challenger"] == true);
  CHECK(standing_of(results, "top")["rank"] == 2);
  CHECK(standing_of(results, "top")["share"] == 1);
  const std::string table = shell("arena run tournament.yaml").out;
  golden.add("the table", table);
  golden.add("as CSV", arena({"run", "tournament.yaml", "--format", "csv"}).out);
}
