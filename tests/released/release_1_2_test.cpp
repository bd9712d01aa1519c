#include "base/text/words.hpp"
#include "released/frozen.hpp"
#include "support/kills.hpp"

namespace arena::test {
namespace {

struct SecondRelease : Frozen {
  // Runs and tokens find their game among those that have been used.
  SecondRelease() : Frozen("1.2.0") { shell("arena new bluff starter --language python"); }

  nlohmann::json stored(const std::string& file) const {
    return nlohmann::json::parse(read("stored/" + file));
  }

  std::string grade(const std::string& platform, const std::string& download, const std::string& book) const {
    return shell("p=" + platform + "; arena grade $p/rubric.yaml $p/" + download + " --gradebook $p/" + book +
                 " --out stored/$p")
        .err;
  }

  nlohmann::json play_night(int night) const {
    return shell("rm -rf league/download; cp -r league/night-" + std::to_string(night) +
                 " league/download; arena league league/contest.yaml --out stored/league --format json")
        .json();
  }
};

}  // namespace

TEST_CASE_FIXTURE(SecondRelease, "a released game's library plays the same games, with C++ and Python" *
                                     test::needs(runs_released_libraries(), "not on x86-64")) {
  check_prints(
      {"match", "ready/bold.so", "bots/mixed.py", "--game", "ready", "--repeat", "10", "--seed", "1"},
      "match");
}

TEST_CASE_FIXTURE(SecondRelease, "a released Swiss and knockout open, resume, and play the same afresh") {
  for (const std::string run : {"swiss", "knockout"}) {
    const std::string folder = "stored/" + run;
    check_prints({"games", folder}, run + "-games");
    check_reports(folder, expected(run).at("standings").at(0).at("name"));
    CHECK(check_prints({"run", run + ".yaml", "--out", folder, "--resume"}, run).err == Has{", 0 to play."});
    check_prints({"games", folder}, run + "-games");
    check_prints({"run", run + ".yaml", "--out", "afresh-" + run}, run);
  }
}

TEST_CASE_FIXTURE(SecondRelease, "a released run becomes private when it is resumed") {
  shell("chmod -R go+rX stored; arena run swiss.yaml --out stored/swiss --resume");
  CHECK(shell("find stored/swiss -mindepth 1 -maxdepth 1 -perm /077 ! -name .lock").out.empty());
}

TEST_CASE_FIXTURE(SecondRelease,
                  "in a released league, a new upload meets new chance beside the old pairings") {
  const auto setups = [&](int edition) {
    const std::string number = std::to_string(edition);
    shell("arena merge stored/league/editions/" + number + " --out copy-" + number);
    return query("copy-" + number + "/run.db",
                 "SELECT DISTINCT setup FROM games JOIN pairings ON pairings.id = pairing "
                 "JOIN entrants ON entrants.id IN (first, second) WHERE name = 'bob'");
  };
  const std::string kept = "arena games stored/league --bot ada --against random --format json";
  const nlohmann::json before = shell(kept).json();
  shell("echo '// changed' >> league/night-3/bob.cpp");
  play_night(3);
  CHECK(shell(kept).json() == before);
  const std::string shown = setups(3);
  const std::string drawn = setups(4);
  REQUIRE(!drawn.empty());
  for (const std::string_view setup : text::lines(drawn)) CHECK(shown != Has{std::string(setup)});
}

TEST_CASE_FIXTURE(SecondRelease, "released tokens of a plugin game replay the same games") {
  for (const auto& [bot, file] : {std::pair{"mixed", "bots/mixed.py"}, std::pair{"bold", "bots/bold.cpp"}}) {
    const std::string name = std::string(bot) + "-token";
    const std::string token(text::trim(read("expected/" + name + ".txt")));
    check_prints({"replay", "--bot", file, "--case", token}, name);
  }
}

TEST_CASE_FIXTURE(SecondRelease, "a released grading folder keeps its cases, decisions and history") {
  const nlohmann::json grades = stored("canvas/grades.json");
  const std::string history = read("stored/canvas/history.csv");
  check_reports("stored/canvas", "Name your constants.");
  // The second grading finds what the first has made of the folder.
  for (int grading = 0; grading < 2; ++grading) {
    CHECK(grade("canvas", "second", "gradebook.csv") == Has{"was decided before this submission came"});
    check_holds_all_of(stored("canvas/grades.json"), grades);
    CHECK(read("stored/canvas/history.csv") == history);
  }
  CHECK(grade("canvas", "first", "gradebook.csv") == Has{"Vale, Di (1004): was 77.14/100, now 38.1/100"});
  CHECK(read("stored/canvas/history.csv").starts_with(history));
  CHECK(stored("canvas/history/grades-3.json").at("students").at(3).at("score") == 77.14);
}

TEST_CASE_FIXTURE(SecondRelease,
                  "a released grading folder that is damaged, or refused otherwise, stays as it is") {
  const std::string listing = "find stored/canvas -type f -exec sha256sum {} + | sort";
  std::string cause;
  SUBCASE("a ledger") { write("stored/canvas/ledger.json", "{"), cause = "ledger.json: is damaged"; }
  SUBCASE("its cases") { write("stored/canvas/cases.json", "{"), cause = "cases.json: is damaged"; }
  SUBCASE("a newer row") {
    write("stored/canvas/progress/1001.json", R"({"schema": 2})"), cause = "has schema 2";
  }
  SUBCASE("a decision") {
    write("stored/canvas/adjustments.yaml", "7: {comment: Who}"), cause = "no student or group";
  }
  const std::string before = shell(listing).out;
  CHECK(shell("arena grade canvas/rubric.yaml canvas/second --out stored/canvas", 2).err == Has{cause});
  CHECK(shell(listing).out == before);
}

TEST_CASE_FIXTURE(SecondRelease,
                  "a migration keeps sources that no row is for, and leaves a user's own files alone") {
  const std::string grading = "arena grade canvas/rubric.yaml canvas/second --only 1001 --out stored/canvas";
  shell(
      "echo '# looked at again' >> stored/canvas/sources/1003/bot.py; echo one > "
      "stored/canvas/history/notes.txt");
  shell(grading + "; echo two >> stored/canvas/history/notes.txt; " + grading);
  CHECK(read("stored/canvas/history/uploads/1003/1/bot.py") == Has{"looked at again"});
  CHECK(read("stored/canvas/history/notes.txt") == "one\ntwo\n");
}

TEST_CASE_FIXTURE(SecondRelease, "kills at random moments of a migration lose nothing") {
  const nlohmann::json grades = stored("canvas/grades.json");
  const std::string history = read("stored/canvas/history.csv");
  const std::string record = "stored/canvas/class.db";
  const std::vector<std::string> arguments{"grade",        "canvas/rubric.yaml",   "canvas/second",
                                           "--gradebook",  "canvas/gradebook.csv", "--out",
                                           "stored/canvas"};
  const auto migrated = [&] {
    return query(record,
                 "SELECT (SELECT count(*) FROM marks WHERE grading = 1), (SELECT count(*) FROM decisions), "
                 "(SELECT count(*) FROM sources), count(*) FROM inherited");
  };
  const auto began = std::chrono::steady_clock::now();
  Running first = start(arguments);
  while (!fs::exists(*this / record) && !first.process().wait_for(std::chrono::milliseconds(1))) {
  }
  first.process().kill();
  const auto span = (std::chrono::steady_clock::now() - began) * 3 / 2;
  const std::string whole = migrated();
  CHECK(whole == "5|11|4|3\n");
  kill_at_random(
      *this, arguments, 50, span, [&](int /*time*/) { fs::remove(*this / record); },
      [&](int /*time*/) {
        if (fs::exists(*this / record)) CHECK(migrated() == whole);
      });
  CHECK(grade("canvas", "second", "gradebook.csv") == Has{"was decided before this submission came"});
  check_holds_all_of(stored("canvas/grades.json"), grades);
  CHECK(read("stored/canvas/history.csv") == history);
}

TEST_CASE_FIXTURE(SecondRelease, "a released grading folder keeps its groups and its hidden seed's cases") {
  const nlohmann::json grades = stored("moodle/grades.json");
  check_reports("stored/moodle", "Team Red");
  grade("moodle", "class", "worksheet.csv");
  check_holds_all_of(stored("moodle/grades.json"), grades);
  CHECK(query("stored/moodle/class.db", "SELECT DISTINCT plays_one_set FROM sittings") == "1\n");
}

TEST_CASE_FIXTURE(SecondRelease, "a released league keeps its editions, pairings, versions and pseudonyms") {
  const std::string students = read("stored/league/students.csv");
  const std::string absentees_page = read("stored/league/private/cy.html");
  check_reports("stored/league/editions/1", "ada");

  nlohmann::json then = expected("league-3");
  then["edition"] = 4;
  for (nlohmann::json& standing : then.at("standings")) standing["previous_rank"] = standing.at("rank");
  check_holds_all_of(play_night(3), then);
  check_prints({"games", "stored/league"}, "league-3-games");
  CHECK(read("stored/league/students.csv") == students);
  CHECK(read("stored/league/private/cy.html") == absentees_page);

  // Cy returns to the games that waited, and Ada to the version that played on.
  const nlohmann::json fifth = play_night(2);
  for (const nlohmann::json& standing : nlohmann::json(expected("league-2").at("standings")))
    CHECK(standing_of(fifth, standing.at("name")).at("record") == standing.at("record"));
  CHECK(standing_of(fifth, "bob").at("version") == 2);
  shell("rm stored/league/editions/[123]/run.db");
  for (const std::string edition : {"1", "2", "3"})
    check_prints({"games", "stored/league/editions/" + edition}, "league-" + edition + "-games");
}

TEST_CASE_FIXTURE(SecondRelease, "a released league's files have all that they had after its migration") {
  const nlohmann::json before = stored("league/league.json");
  const std::string versions = "find stored/league/versions -type f -exec sha256sum {} + | sort";
  const std::string files = shell(versions).out;
  const std::string runs = "sha256sum stored/league/editions/[123]/{run.db,league.json}";
  const std::string editions = shell(runs).out;
  play_night(3);
  shell("rm -r stored/league/versions stored/league/league.json");
  play_night(3);
  nlohmann::json after = stored("league/league.json");
  for (const char* key : {"schema", "edition", "seeding_edition"}) after[key] = before[key];
  check_holds_all_of(after, before);
  CHECK(shell(versions).out == files);
  CHECK(shell(runs).out == editions);
  CHECK(query("stored/league/class.db", "SELECT count(*) FROM played_pairings") == "13\n");
}

TEST_CASE_FIXTURE(SecondRelease,
                  "a released league's list of students may have been saved by a spreadsheet") {
  write("stored/league/students.csv", "id,name,email\r\nada,Ad\xE9le,ada@example.edu\r\n");
  CHECK(shell("arena games stored/league", 2).err == Has{"students.csv:2"});
  write("stored/league/students.csv", "\xEF\xBB\xBFid;name;email\r\nada;Byron, Ada;ada@example.edu\r\n");
  play_night(3);
  CHECK(query("stored/league/class.db",
              "SELECT name, email FROM people WHERE id = 'ada' ORDER BY rowid LIMIT 1") ==
        "Byron, Ada|ada@example.edu\n");
}

TEST_CASE_FIXTURE(SecondRelease, "a released league whose history cannot be trusted stays as it is") {
  const std::string listing = "find stored/league -type f ! -name .lock -exec sha256sum {} + | sort";
  shell("cp -r league/night-3 league/download; mv stored/league sound; cp sound/editions/1/run.db newer.db");
  query("newer.db", "PRAGMA user_version = 99");
  for (const auto& [mishap, cause] :
       {std::pair("cp editions/1/league.json .", "ends at edition 1, but edition 3 is finished"),
        {"rm league.json", "copy stored/league/editions/3/league.json over it"},
        {"truncate -s 50 league.json", "is damaged"},
        {"sed -i s/pseudonym/x/ league.json", "is damaged"},
        {R"(sed -i 's/"secret":"/&0/' league.json)", "from another league"},
        {R"(sed -i 's/"schema":1/"schema":99/' editions/3/league.json)", "newer arena"},
        {"cp ../../newer.db editions/1/run.db", "newer arena"}}) {
    INFO(mishap);
    shell(std::string("rm -rf stored/league; cp -r sound stored/league; cd stored/league; ") + mishap);
    const std::string before = shell(listing).out;
    CHECK(shell("arena league league/contest.yaml --out stored/league", 2).err == Has{cause});
    CHECK(shell(listing).out == before);
  }
}

TEST_CASE_FIXTURE(SecondRelease,
                  "a released league does without a damaged edition, and goes on with one that was cut off") {
  shell("cd stored/league/editions; echo damaged > 1/run.db; rm -r 3 2/league.json; cp 1/league.json ..");
  check_holds_all_of(play_night(2), expected("league-2"));
  check_prints({"games", "stored/league"}, "league-2-games");
  CHECK(read("stored/league/editions/1/run.db") == "damaged\n");
}

TEST_CASE_FIXTURE(SecondRelease, "a released league that was cut off as an edition ended has that edition") {
  shell("cd stored/league; cp editions/2/league.json .");
  check_prints({"games", "stored/league"}, "league-3-games");
  CHECK(play_night(3).at("edition") == 4);
}

TEST_CASE_FIXTURE(SecondRelease,
                  "an edition and versions that are put back after the migration are taken in") {
  shell("mv stored/league/editions/1 stored/league/versions .");
  CHECK(standing_of(play_night(3), "ada").at("score") == 0);
  shell("mv 1 stored/league/editions; cp -r versions stored/league");
  const nlohmann::json last = play_night(3);
  check_prints({"games", "stored/league/editions/1"}, "league-1-games");
  for (const nlohmann::json& standing : nlohmann::json(expected("league-3").at("standings")))
    CHECK(standing_of(last, standing.at("name")).at("version") == standing.at("version"));
}

TEST_CASE_FIXTURE(SecondRelease, "an edition that is put back does not take the place of a later one") {
  shell("mv stored/league/editions/1 .");
  const nlohmann::json before = play_night(3);
  shell("mv 1 stored/league/editions");
  const nlohmann::json after = play_night(3);
  for (const nlohmann::json& standing : before.at("standings"))
    CHECK(standing_of(after, standing.at("name")).at("record") == standing.at("record"));
  CHECK(query("stored/league/class.db", "SELECT count(*) FROM played_pairings") == "13\n");
}

TEST_CASE_FIXTURE(SecondRelease,
                  "a released edition whose settings cannot be read does not stop its league") {
  query("stored/league/editions/3/run.db", R"(UPDATE run SET limits = '{"nonsense":1}')");
  CHECK(play_night(3).at("edition") == 4);
}

TEST_CASE_FIXTURE(SecondRelease, "kills at random moments of a league's migration lose nothing") {
  const std::vector<std::string> arguments{"league", "league/contest.yaml", "--out", "stored/league"};
  const std::string record = "stored/league/class.db";
  const std::string afresh = "rm -rf stored/league; cp -r sound stored/league";
  shell("cp -r league/night-3 league/download; cp -r stored/league sound");
  // With the bots in the cache, the migration is most of what comes before league.json is first exported.
  arena(arguments);
  shell(afresh);
  const auto began = std::chrono::steady_clock::now();
  Running first = start(arguments);
  while (stored("league/league.json")["schema"] == 1 &&
         !first.process().wait_for(std::chrono::milliseconds(1))) {
  }
  first.process().kill();
  const auto span = std::chrono::steady_clock::now() - began;
  // Every other kill is of a migration that an earlier one has cut off.
  const auto sometimes_afresh = [&](int time) {
    if (time % 2 == 0) shell(afresh);
  };
  kill_at_random(*this, arguments, 50, span, sometimes_afresh, [&](int time) {
    const std::string edition = std::to_string(time % 3 + 1);
    CHECK(with_released_tokens(
              shell("arena games --format json stored/league/editions/" + edition).json())["games"] ==
          expected("league-" + edition + "-games")["games"]);
    if (!fs::exists(*this / record)) return;
    CHECK(query(record, "SELECT (SELECT count(*) FROM sources), count(*) FROM places WHERE edition < 4") ==
          "6|13\n");
  });
  const nlohmann::json last = play_night(3);
  for (const nlohmann::json& standing : nlohmann::json(expected("league-3").at("standings")))
    CHECK(standing_of(last, standing.at("name")).at("record") == standing.at("record"));
  CHECK(query(record, "SELECT count(*) FROM played_pairings") == "13\n");
}

TEST_CASE_FIXTURE(SecondRelease,
                  "released runs, leagues and grading folders are read as they are, even read-only") {
  shell("mkdir grades; cp -r stored/canvas grades/rubric-000000");
  check_only_reads("stored/league stored grades/rubric-000000", [&](const std::string& out) {
    for (const std::string run : {"swiss", "knockout"}) {
      check_prints({"games", "stored/" + run}, run + "-games");
      check_prints({"merge", "stored/" + run, "--out", out + run}, run);
    }
    check_prints({"games", "stored/league"}, "league-3-games");
    check_prints({"games", "stored/league/editions/1"}, "league-1-games");
    const std::string game = expected("league-3-games").at("games").at(0).at("id").dump();
    CHECK(arena({"replay", "stored/league", game}).out == Has{"Game " + game});
    CHECK(arena({"games", "stored/canvas/tournament-e3a9d661"}).out == Has{"To watch one"});
    const nlohmann::json final =
        run("{game: cakes, format: knockout, seeding: stored/league, bots: "
            "[{name: di, path: 'builtin:modest'}, {name: bob, path: 'builtin:modest'}]}");
    CHECK(standing_of(final, "bob").at("seeding") == 1);
    CHECK(arena({"grade", "canvas/rubric.yaml", "canvas/second"}).err ==
          Has{"holds decisions for this assignment"});
  });
}

}  // namespace arena::test
