#include "base/text/words.hpp"
#include "site/class_site.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(
    ClassSite,
    "the ladder takes each working upload, under a pseudonym, and a challenge changes nothing on it") {
  serve_with_ladder(
      "{game: cakes, rules: {cakes: [5, 6, 7]}, bots: [{path: builtin:perfect, name: Oracle, benchmark: "
      "true}]}");
  hand_in("ada", legal_bot);
  hand_in("cy", crashing_bot);
  hand_in("di", broken_bot);
  hand_in("bo", broken_bot);
  await_quiet();
  const nlohmann::json ladder = get("/api/ladder", "bo");
  const nlohmann::json& rows = ladder.at("standings");
  REQUIRE(rows.size() == 3);
  CHECK(standing_of(ladder, "Oracle").at("rank").is_null());
  CHECK(standing_of(ladder, ladder.at("you")).at("rank") == 1);
  CHECK(get("/api/ladder", "di").at("you").is_null());
  for (const char* word : {"Quill", "Reed", "\"cy\"", "group"}) CHECK(ladder.dump() != Has{word});

  std::string rival = get("/api/ladder", "cy").at("you");
  std::ranges::replace(rival, ' ', '+');
  CHECK(ask("POST /api/challenges?against=" + rival, "cy").status == 400);
  CHECK(ask("POST /api/challenges?against=cy", "ada").status == 404);
  CHECK(ask("POST /api/challenges?against=" + rival, "ada").status == 202);
  await_quiet();
  CHECK(get("/api/me", "bo").at("challenges").at(0).at("outcome").get<std::string>().starts_with("You won "));
  CHECK(get("/api/ladder", "bo") == ladder);
  for (const char* request : {"GET /challenges/1", "GET /ladder/games"}) {
    const std::string page = ask(request, "bo").body;
    CHECK(page == Has{"threw an exception."});
    for (const char* word : {"oops", "Reed", "\"cy\""}) CHECK(page != Has{word});
  }
  CHECK(ask("GET /ladder/games", "cy").body == Has{"oops"});

  for (int count = 1; count < 10; ++count) {
    CHECK(ask("POST /api/challenges?against=Oracle", "bo").status == 202);
    await_quiet();
  }
  serve();
  CHECK(ask("POST /api/challenges?against=Oracle", "ada").status == 429);
  CHECK(get("/api/ladder", "bo").at("you") == ladder.at("you"));

  write("final.yaml",
        "{game: cakes, format: knockout, seeding: site/ladder, rules: {cakes: 5}, bots: [{submissions: "
        "site}]}");
  await_quiet();
  CHECK(arena({"league", "final.yaml", "--out", "final", "--format", "json"})
            .json()
            .at("standings")
            .at(0)
            .at("name") == "group Red");
}

TEST_CASE_FIXTURE(ClassSite,
                  "no tournament takes an earlier upload of a site while a newer one awaits its check") {
  serve();
  hand_in("cy", legal_bot);
  hand_in("cy", broken_bot);
  upload("di", python_bot("pass", "import time\ntime.sleep(1)\n"));
  stop(SIGKILL);
  write("final.yaml", "{game: cakes, rules: {cakes: 5}, bots: [{submissions: site}, builtin:random]}");
  shell("arena backup site copy; sed s/site/copy/ final.yaml > copy.yaml");
  for (const std::string words : {"run final.yaml", "league final.yaml", "run copy.yaml"})
    CHECK(shell("arena " + words + " --out final", 2).err == Has{"still has uploads to check"});
  serve();
  await_quiet();
  CHECK(shell("arena backup site copy && arena run copy.yaml --format json").json().at("standings").size() ==
        3);
}

TEST_CASE_FIXTURE(ClassSite, "a ladder needs no bots of its own, and suits games for one and for four") {
  for (const std::string game : {"tiles", "trails"}) {
    INFO(game);
    shell(fmt::format("rm -rf site; arena new {0} {0}bot --language python", game));
    write("rubric.yaml",
          fmt::format("{{game: {}, languages: python, tests: [{{name: Loads, check: loads, points: 1}}]}}",
                      game));
    serve_with_ladder(
        fmt::format("game: {}\nrepeat: 1\nbots: []\n{}", game, game == "trails" ? "tables: 2" : ""));
    CHECK(await_quiet().at("queue").at("jobs").empty());
    CHECK(get("/api/ladder", "cy").at("standings").empty());
    for (const char* id : {"cy", "di"}) CHECK(hand_in(id, read(game + "bot.py")).at("score") == 1);
    await_quiet();
    const nlohmann::json standings = get("/api/ladder", "cy").at("standings");
    CHECK(standings.size() == 2);
    hand_in("cy", read(game + "bot.py"));
    await_quiet();
    for (const char* figure : {"points", "rating", "wins"})
      CHECK(get("/api/ladder", "cy").at("standings").at(0).value(figure, nlohmann::json()) ==
            standings.at(0).value(figure, nlohmann::json()));
    std::string rival = get("/api/ladder", "di").at("you");
    std::ranges::replace(rival, ' ', '+');
    CHECK(ask("POST /api/challenges?against=" + rival, "cy").status == 202);
    await_quiet();
    for (const char* request : {"GET /challenges/1", "GET /ladder/games"})
      CHECK(ask(request, "cy").body == Has{"\"stories\":[\""});
    stop();
  }
}

TEST_CASE_FIXTURE(ClassSite,
                  "a slow bot keeps a newcomer off the ladder for one round, not for all its games") {
  std::string config = "game: cakes\nrules: {cakes: 1}\nlimits: {move: 5s}\nbots:\n";
  for (int number = 0; number < 11; ++number)
    config += fmt::format("  - {{path: builtin:perfect, name: Mark {}, benchmark: true}}\n", number);
  write("rubric.yaml", "{game: cakes, languages: python, tests: [{name: Loads, check: loads, points: 1}]}");
  command.insert(command.end(), {"--jobs", "1"});
  serve_with_ladder(config);
  await_quiet();
  hand_in("di", text::replaced(python_bot("pass", "import time\n"), "return True",
                               "return time.sleep(1.3) is None"));
  hand_in("cy", legal_bot);
  const auto games_of = [&](const nlohmann::json& ladder, const char* id) {
    const nlohmann::json& row = standing_of(ladder, get("/api/ladder", id).at("you"));
    return row.at("wins").get<int>() + row.at("losses").get<int>();
  };
  const nlohmann::json early =
      await("/api/ladder", "cy", [](const nlohmann::json& json) { return !json.at("you").is_null(); });
  CHECK(games_of(early, "di") < 24);
  stop();
  write("final.yaml",
        "{game: cakes, format: knockout, seeding: site/ladder, rules: {cakes: 5}, bots: [{submissions: "
        "site}]}");
  CHECK(shell("arena league final.yaml --out final", 2).err == Has{"this ladder still has games to play"});
  serve();
  CHECK(ask("GET /ladder/games", "cy").body == Has{"\"stories\":[\""});
  await_quiet();
  for (const char* id : {"cy", "di"}) CHECK(games_of(get("/api/ladder", id), id) == 24);
}

}  // namespace arena::test
