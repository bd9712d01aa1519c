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
  CHECK(arena({"league", "final.yaml", "--out", "final", "--format", "json"})
            .json()
            .at("standings")
            .at(0)
            .at("name") == "group Red");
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
    CHECK(get("/api/ladder", "cy").at("standings").size() == 2);
    std::string rival = get("/api/ladder", "di").at("you");
    std::ranges::replace(rival, ' ', '+');
    CHECK(ask("POST /api/challenges?against=" + rival, "cy").status == 202);
    await_quiet();
    for (const char* request : {"GET /challenges/1", "GET /ladder/games"})
      CHECK(ask(request, "cy").body == Has{"\"stories\":[\""});
    stop();
  }
}

}  // namespace arena::test
