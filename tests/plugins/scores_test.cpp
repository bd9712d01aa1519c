// Games with scores, for one to eight.
#include "plugins/game_desk.hpp"
#include "support/golden.hpp"
#include "support/kills.hpp"

using arena::test::Golden;
using arena::test::Has;
using arena::test::standing_of;
using nlohmann::json;
using namespace std::chrono_literals;

namespace {

struct Guessers : arena::test::GameDesk {
  void bot(const std::string& file, const std::string& body) const {
    write(file, "import random\nclass Player:\n  def move(self, position):\n    " + body + '\n');
  }
  Guessers() {
    for (const int guess : {4, 10, 11, 19})
      bot(fmt::format("class/b{}.py", guess), fmt::format("return {}", guess));
  }
};

}  // namespace

TEST_CASE_FIXTURE(Guessers,
                  "a seat that faults comes last with the worst score, and spoils no other's game") {
  bot("thrower.py", "return 1 // position.round");
  bot("cheat.py", "return 10 if position.round < 2 else 99");
  for (const int players : {1, 2, 3, 8}) {
    INFO(players);
    const json results =
        run(fmt::format("game: guess\nrules: {{players: {}, secret: 10}}\n{}"
                        "bots: [class/b10.py, class/b4.py, thrower.py, cheat.py]",
                        players, players > 2 ? "tables: 3\n" : ""));
    CHECK(standing_of(results, "b10")["points"] == 0);
    CHECK(standing_of(results, "b4")["points"] == -18);
    for (const char* name : {"thrower", "cheat"}) {
      CHECK(standing_of(results, name)["points"] == -99);
      CHECK(standing_of(results, name)["rank"] == 3);
      CHECK(standing_of(results, name)["wins"] == 0);
    }
    CHECK(results["fault_examples"].size() == 2);
    for (const json& fault : results["fault_examples"]) {
      const std::string name = fault["name"];
      CHECK(arena({"replay", "--bot", name + ".py", "--case", fault["case"]}).out == Has{fault["cause"]});
    }
  }
}

TEST_CASE_FIXTURE(Guessers, "everyone who plays alone gets the same deals, and a league draws new ones") {
  bot("class/twin.py", "return 5 + 5");
  write("contest.yaml", "{game: guess, rules: {players: 1}, bots: [{submissions: class}]}");
  std::vector<json> editions;
  for (int edition = 0; edition < 2; ++edition) {
    editions.push_back(arena({"league", "contest.yaml", "--out", "contest", "--format", "json"}).json());
    const json& one = standing_of(editions.back(), "b10");
    CHECK(one["games"] == 10);
    CHECK(one["points_low"] < one["points_high"]);
    for (const char* key : {"rank", "points", "points_low"})
      CHECK(one[key] == standing_of(editions.back(), "twin")[key]);
  }
  CHECK(standing_of(editions[0], "b10")["points_low"] != standing_of(editions[1], "b10")["points_low"]);
}

TEST_CASE_FIXTURE(Guessers, "jobs, shards and kills change no result") {
  bot("class/wild.py", "return random.randint(0, 20)");
  for (const std::string rules : {"rules: {players: 1}\nrepeat: 100", "rules: {players: 4}\ntables: 8"}) {
    INFO(rules);
    const std::string config =
        fmt::format("game: guess\nseed: 3\n{}\nbots: [class/*.py, builtin:random]", rules);
    const json whole = run(config, {"--jobs", "1"})["standings"];
    shell(
        "rm -rf a b merged killed; arena run tournament.yaml --shard 1/2 --out a; arena run tournament.yaml "
        "--shard 2/2 --out b");
    CHECK(arena({"merge", "a", "b", "--out", "merged", "--format", "json"}).json()["standings"] == whole);
    const std::vector<std::string> resume{"run", "tournament.yaml", "--out", "killed", "--resume", "--jobs",
                                          "3",   "--format",        "json"};
    kill_at_random(
        *this, resume, 2, 900ms, [](int) {}, [](int) {});
    CHECK(arena(resume).json()["standings"] == whole);
  }
}

TEST_CASE_FIXTURE(Guessers, "a match by points tells who is better, alone or at a table") {
  for (const std::string rules : {"players: 1", "players: 2", "players: 5"}) {
    INFO(rules);
    const json match = arena({"match", "class/b19.py", "class/b10.py", "--game", "guess", "--rules", rules,
                              "--seed", "1", "--until-decided", "--out", rules, "--format", "json"})
                           .json();
    CHECK(match["comparison"]["leader"] == "b10");
    CHECK(match["comparison"]["decision"] == "second");

    // The last game is told with the secrets that it was played with.
    const json last = arena({"replay", rules, match["games"].dump(), "--format", "json"}).json();
    double score = 0;
    for (const json& step : last["steps"]) {
      if (const std::string said = step["text"]; said.starts_with("The secret was "))
        score -= std::abs(std::stoi(said.substr(15)) - last["moves"][0][1].get<int>());
    }
    CHECK(last["scores"][last["moves"][0][0].get<std::size_t>()] == score);
  }
}

TEST_CASE_FIXTURE(Guessers, "a rubric marks the mean score, the rank and the game's own checks") {
  // Against a secret from 1 to 20, three guesses of 10 or 11 score -15 on average, of 4 -21.3, and of 19
  // -25.8.
  for (const int players : {1, 3}) {
    INFO(players);
    write("rubric.yaml", fmt::format(R"(game: guess
languages: [python]
rules: {{players: {}}}
tests:
- {{name: Mean, check: average_score, at_least: -16, margin: 4, points: 1}}
- {{name: Exact, check: average_score, rules: {{players: {}, secret: 10}}, from: -27, at_least: 0, credit: proportional, points: 9}}
- {{name: Modest, check: modest, samples: 4, points: 20}}
- {{name: Rank, check: class_rank, rules: {{players: {}, secret: 10}}, credit: all_or_nothing, points: 100}}
)",
                                     players, players, players));
    const json grades =
        arena({"grade", "rubric.yaml", "class", "--out", fmt::format("marks{}", players), "--format", "json"})
            .json();
    json scores;
    for (const json& student : grades["students"])
      scores[student["id"].get<std::string>()] = student["score"];
    CHECK(scores == json{{"b10", 130}, {"b11", 29}, {"b4", 23}, {"b19", 0}});
  }
}

TEST_CASE_FIXTURE(Guessers, "a bot that uses up its budget leaves the others new tables") {
  bot("class/b11.py", "import time; time.sleep(0.05); return 11");
  write("rubric.yaml",
        "{game: guess, languages: [python], rules: {players: 4, secret: 10}, limits: {move: 1s},"
        " tests: [{name: Rank, check: class_rank, repeat: 1, budget: 1500ms, points: 10}]}");
  const json grades = arena({"grade", "rubric.yaml", "class", "--out", "marks", "--format", "json"}).json();
  json scores;
  for (const json& student : grades["students"]) scores[student["id"].get<std::string>()] = student["score"];
  CHECK(scores == json{{"b10", 10}, {"b11", 0}, {"b4", 5}, {"b19", 0}});
}

TEST_CASE_FIXTURE(Guessers, "each kind of move has its own type, in both languages and for a person") {
  write("sniper.cpp",
        arena::test::plugin_bot("fleet", "fleet", "if (position.ship) return Shoot{1};\nreturn Hide{2};"));
  bot("calm.py", "return position.Hide(1) if position.ship is None else position.Hold()");
  bot("rash.py", "return position.Shoot(1)");
  const json results = run("{game: fleet, seed: 1, rank_by: points, bots: [sniper.cpp, calm.py, rash.py]}");
  CHECK(standing_of(results, "calm")["points"] == 0.5);
  CHECK(standing_of(results, "rash")["faults"].contains("illegal_move"));
  CHECK(arena({"play", "fleet", "calm.py"}, "hide 2\nshoot 1\n").out == Has{"You won."});
  CHECK(arena({"test-game", "fleet"}).status == 0);
}

TEST_CASE_FIXTURE(Guessers, "the dilemma goes by points, unless a config says wins") {
  write("nasty.py", "class Player:\n  def move(self, position):\n    return 'defect'\n");
  const std::string config =
      "game: dilemma\nbots: [nasty.py, builtin:tit_for_tat, {name: twin, path: builtin:tit_for_tat}]\n";
  CHECK(standing_of(run(config), "nasty")["rank"] == 3);
  CHECK(standing_of(run(config + "rank_by: wins"), "nasty")["rank"] == 1);
}

TEST_CASE_FIXTURE(Guessers, "what has no meaning for a game is refused with the cause") {
  Golden golden("refusals");
  const auto refused = [&](const std::vector<std::string>& command) {
    CHECK(golden.add(arena(command)).status == 2);
  };
  for (const char* keys :
       {"game: guess, format: swiss", "game: guess, gauntlet: [b4]", "game: guess, random_moves: 2",
        "game: guess, rules: {players: 9}", "game: guess, rules: {players: 1}, rank_by: wins",
        "game: connect, rank_by: points", "game: connect, tables: 3"}) {
    write("config.yaml", golden.add("config.yaml", fmt::format("{{{}, bots: [class/*.py]}}", keys)));
    refused({"run", "config.yaml"});
  }
  for (const char* keys :
       {"check: average_score, at_least: -99", "check: average_score, at_least: 0",
        "check: average_score, at_least: -9, from: -20", "check: converts_wins",
        "check: score_share, share: 50%, rules: {players: 1}",
        "check: average_score, at_least: -9, rules: {players: 1}, opponents: builtin:random"}) {
    write(
        "rubric.yaml",
        golden.add("rubric.yaml", fmt::format("{{game: guess, tests: [{{name: A, points: 1, {}}}]}}", keys)));
    refused({"check", "class/b4.py", "--rubric", "rubric.yaml"});
  }
  refused({"solve", "guess"});
  refused({"match", "builtin:perfect", "builtin:random", "--game", "guess"});
}
