#include <arena/random.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "tournament/store/run_file.hpp"

using namespace arena;
using namespace std::chrono_literals;
using nlohmann::json;
using test::Has;
using test::Outcome;

namespace {

struct Runs : test::Desk {
  // Random bots under many names, and one that faults and prints.
  std::string field(int bots, const std::string& head = "seed: 7\n") const {
    write("odd.cpp", test::cakes_bot("std::puts(\"hm\"); if (cakes == 13) return 0;"));
    std::string config = "game: cakes\n" + head + "bots:\n- odd.cpp\n";
    for (int i = 0; i < bots; ++i) config += "- {name: r" + std::to_string(i) + ", path: 'builtin:random'}\n";
    return config;
  }
  std::int64_t count(const std::string& folder, const std::string& sql) const {
    return open_run(path() / folder, true).single_integer(sql);
  }
  std::int64_t pairings(const std::string& folder) const {
    return holds_run(path() / folder) ? count(folder, "SELECT count(*) FROM pairings") : 0;
  }
  Outcome resume(const std::string& folder) const {
    return arena({"run", "tournament.yaml", "--out", folder, "--resume", "--format", "json"});
  }
};

}  // namespace

TEST_CASE_FIXTURE(Runs,
                  "a run that is killed at 20 moments, and resumed each time, ends as an uninterrupted one") {
  write("tournament.yaml", field(44, ""));
  Random moments(20);
  std::int64_t kept = 0;
  int kills_with_work_stored = 0;
  json last;
  for (int kills = 0; kills < 20;) {
    test::Running running =
        start({"run", "tournament.yaml", "--out", "killed", "--resume", "--jobs", "2", "--format", "json"});
    // Every other moment is counted from a commit, so that work is at stake however slow the machine is.
    while (kills % 2 == 1 && pairings("killed") == kept && !running.process().wait_for(10ms)) {
    }
    if (running.process().wait_for(
            std::chrono::milliseconds(moments.between(1, kills % 2 == 1 ? 60 : 700)))) {
      // It got to the end, so the remaining kills fall on a new run.
      last = running.finish().json();
      CHECK(last["standings"] == run(read("tournament.yaml"), {"--seed", last["seed"].dump()})["standings"]);
      fs::remove_all(path() / "killed");
      kept = 0;
      continue;
    }
    running.process().kill();
    ++kills;
    const std::int64_t kept_before = std::exchange(kept, pairings("killed"));
    CHECK(kept >= kept_before);
    kills_with_work_stored += kept > 0 ? 1 : 0;
  }
  last = resume("killed").json();
  CHECK(last["standings"] == run(read("tournament.yaml"), {"--seed", last["seed"].dump()})["standings"]);
  CHECK(count("killed", "SELECT count(*) FROM games") == last["games"]);
  CHECK(kills_with_work_stored > 0);
}

TEST_CASE_FIXTURE(Runs, "a changed or added bot plays only its own pairings, and game ids stay" *
                            test::needs_program("sqlite3")) {
  run(field(4), {"--out", "run"});
  const std::string game = arena({"replay", "run", "200"}).out;
  shell("sqlite3 run/run.db 'UPDATE pairings SET first_slowest_ns = -1'");
  const auto untouched = [&] {
    return count("run", "SELECT count(*) FROM pairings WHERE first_slowest_ns = -1");
  };

  std::string config = field(4);
  config.insert(config.find("- odd"), "- builtin:perfect\n");
  write("tournament.yaml", config);
  const Outcome added = resume("run");
  CHECK(added.err == Has{"10 pairings kept, 5 to play"});
  CHECK(added.err == Has{"Added, so their pairings are played now: perfect."});
  CHECK(added.json()["standings"] == run(config)["standings"]);
  CHECK(untouched() == 10);

  write("odd.cpp", test::cakes_bot(""));
  const Outcome changed = resume("run");
  CHECK(changed.err == Has{"played again: odd."});
  CHECK(changed.json()["standings"] == run(config)["standings"]);
  CHECK(untouched() == 6);
  CHECK(arena({"replay", "run", "200"}).out == game);

  const std::string without = config.substr(0, config.rfind("- {"));
  CHECK(run(without, {"--out", "run", "--resume"})["standings"] == run(without)["standings"]);
  write("tournament.yaml", config);
  CHECK(resume("run").err == Has{"15 pairings kept, 0 to play"});
}

TEST_CASE_FIXTURE(Runs, "a stored run is never overwritten, nor resumed under other settings") {
  run(field(1), {"--out", "run"});
  const std::string before = read("run/run.db");
  CHECK(arena({"run", "tournament.yaml", "--out", "run"}).err == Has{"never overwritten"});
  for (const auto& [head, difference] : {std::pair("seed: 8\n", "seed is 8, not 7"),
                                         {"repeat: 2\n", "repeat is 2, not 1"},
                                         {"limits: {move: 1s}\n", R"(limits.move is "1s", not "100ms")"},
                                         {"rules: {cakes: 3}\n", "rules.cakes is [3], not"}}) {
    write("tournament.yaml", field(1, head));
    const Outcome refused = resume("run");
    CHECK(refused.status == 2);
    CHECK(refused.err == Has{difference});
  }
  CHECK(read("run/run.db") == before);
}

TEST_CASE_FIXTURE(Runs, "a damaged or newer database is refused and left untouched" *
                            test::needs_program("sqlite3")) {
  run(field(3), {"--out", "run"});
  const std::string sound = read("run/run.db");
  shell("sqlite3 run/run.db 'PRAGMA user_version = 4'");
  std::string scribbled = sound;
  scribbled.replace(sound.size() - 8192, 8192, 8192, 'x');
  for (const auto& [bytes, cause] : {std::pair(read("run/run.db"), "newer arena"),
                                     {"", "damaged"},
                                     {"not a database", "damaged"},
                                     {sound.substr(0, sound.size() / 2), "damaged"},
                                     {scribbled, "damaged"}}) {
    write("run/run.db", bytes);
    for (const Outcome& refused : {resume("run"), arena({"merge", "run", "--out", "merged"})}) {
      CHECK(refused.status == 2);
      CHECK(refused.err == Has{cause});
    }
    CHECK(read("run/run.db") == bytes);
  }
}

TEST_CASE_FIXTURE(Runs,
                  "a second arena is kept out of a folder, and Ctrl-C prints the command that resumes") {
  // The first pairing is soon stored, and the others wait on a bot that sleeps.
  write("sleeper.cpp", "#include <unistd.h>\n" + test::cakes_bot("usleep(30000);"));
  write("tournament.yaml",
        "game: cakes\nrules: {cakes: {from: 30, to: 33}}\nlimits: {move: 5s}\nbots: [builtin:random, "
        "builtin:modest, sleeper.cpp]");
  test::Running running = start({"run", "tournament.yaml", "--out", "slow", "--jobs", "1"});
  while (pairings("slow") == 0 && !running.process().wait_for(20ms)) {
  }
  const Outcome second = resume("slow");
  CHECK(second.status == 2);
  CHECK(second.err == Has{"another arena is writing"});
  running.process().signal(SIGINT);
  const Outcome stopped = running.finish();
  CHECK(stopped.status == 130);
  CHECK(stopped.err == Has{"\n  arena run tournament.yaml --out slow --jobs 1 --resume\n"});
  CHECK(pairings("slow") < 3);
  CHECK(resume("slow").json()["games"] == 24);
}

TEST_CASE_FIXTURE(Runs, "a full disk exits 3, and leaves a run that can be resumed") {
  const json whole = run(field(16));
  const Outcome full = shell("ulimit -f 400; arena run tournament.yaml --out full", 3);
  CHECK(full.err == Has{"--out full --resume"});
  CHECK(resume("full").json()["standings"] == whole["standings"]);
}

TEST_CASE_FIXTURE(Runs, "1, 3 and 7 shards merge, in any order, into the unsharded run") {
  const std::string plans = "game: castles\nseed: 7\nbots: [{plans: '" +
                            (test::source_folder() / "configs/rubrics/castles-field.csv").string() +
                            "'}, builtin:random]";
  for (const std::string& config : {field(6), plans}) {
    shell("rm -rf whole part-* merged-*");
    const json whole = run(config, {"--out", "whole"});
    for (const int shards : {1, 3, 7}) {
      const std::string merged = "merged-" + std::to_string(shards);
      std::vector<std::string> merge{"merge", "--out", merged, "--format", "json"};
      std::int64_t games = 0;
      for (int index = shards; index >= 1; --index) {
        merge.push_back("part-" + std::to_string(index) + '-' + std::to_string(shards));
        games += run(config, {"--out", merge.back(), "--shard",
                              std::to_string(index) + '/' + std::to_string(shards)})["games"]
                     .get<std::int64_t>();
      }
      CHECK(games == whole["games"]);
      CHECK(arena(merge).json() == whole);
      CHECK(arena({"replay", merged, "26"}).out == arena({"replay", "whole", "26"}).out);
      CHECK(resume(merged).err == Has{"0 to play"});
    }
  }
}

TEST_CASE_FIXTURE(Runs, "merge names missing, repeated, unfinished and foreign shards" *
                            test::needs_program("sqlite3")) {
  for (const std::string index : {"1", "2", "3"})
    run(field(3), {"--shard", index + "/3", "--out", "s" + index});
  run(field(3, "seed: 8\n"), {"--shard", "3/3", "--out", "seeded"});
  run(field(4), {"--shard", "3/3", "--out", "larger"});
  shell(
      "cp -r s1 copy; cp -r s3 half; sqlite3 half/run.db 'DELETE FROM pairings WHERE id = (SELECT max(id) "
      "FROM pairings)'");
  for (const auto& [third, cause] : {std::pair("", "shard 3/3 is missing"),
                                     {"copy", "shard 1/3 is repeated, in s1 and copy"},
                                     {"half", "half (shard 3/3) is unfinished"},
                                     {"seeded", "seeded is from another run than s1: seed is 8, not 7"},
                                     {"larger", "it has 5 entrants, not 4"}}) {
    const Outcome refused = shell(std::string("arena merge s1 s2 --out merged ") + third, 2);
    CHECK(refused.err == Has{cause});
    CHECK_FALSE(fs::exists(path() / "merged"));
  }
  write("tournament.yaml", field(3, ""));
  CHECK(arena({"run", "tournament.yaml", "--shard", "1/2"}).err == Has{"needs a fixed seed"});
  CHECK(arena({"run", "tournament.yaml", "--shard", "0/2", "--seed", "1"}).status == 2);
}
