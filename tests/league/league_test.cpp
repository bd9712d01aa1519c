#include <arena/random.hpp>

#include "league/contest.hpp"

namespace arena::test {

using namespace std::chrono_literals;

TEST_CASE_FIXTURE(Contest, "three editions, with an improved bot, a broken upload, a late joiner and kills") {
  upload("quilla", weak);
  upload("marshb", strong);
  upload("reedcy", "0 if cakes == 7 else " + weak);
  const json first = play();
  CHECK(first["edition"] == 1);
  CHECK(standing_of(first, "marshb")["rank"] == 1);
  CHECK(standing_of(first, "marshb")["previous_rank"].is_null());
  const std::string known_as = pseudonym("marshb");

  upload("quilla", strong);
  write("class/marshb/mine.py", "class Player: typo of marshb\n");
  const json second = play();
  CHECK(said == Has{"3 pairings kept, 3 to play"});
  CHECK(said == Has{"Version 1 plays on"});
  // The times of their calls are the same, so they were not played again.
  CHECK(pairings(2, "'quilla'") == pairings(1, "'quilla'"));
  CHECK(standing_of(second, "marshb")["version"] == 1);
  CHECK(standing_of(second, "marshb")["faults"].empty());
  CHECK(standing_of(second, "quilla")["version"] == 2);
  CHECK(standing_of(second, "quilla")["rank"] == 1);
  CHECK(standing_of(second, "quilla")["previous_rank"] == standing_of(first, "quilla")["rank"]);
  CHECK(data_of("private/marshb")["versions"][1]["problem"].get<std::string>() == Has{"typo of marshb"});

  write("class/valedi/mine.py", python_bot("time.sleep(0.001); return " + weak, "import time\n"));
  Random moments(3);
  int kills = 0;
  for (int wait = 20; last_edition() == 2; wait += moments.between(10, 80)) {
    Running running = start(command);
    if (!running.process().wait_for(std::chrono::milliseconds(wait))) {
      running.process().kill();
      ++kills;
    }
    running.finish();
    CHECK(read("contest/public/index.html").ends_with("</html>\n"));
  }
  CHECK(kills >= 3);
  CHECK(pairings(3, "'valedi'") == pairings(2, "''"));
  const json board = data_of("public/index");
  CHECK(board["edition"]["number"] == 3);
  CHECK(pseudonym("marshb") == known_as);
  CHECK(data_of("private/valedi")["entrants"][0]["history"].size() == 1);
  CHECK(data_of("private/quilla")["entrants"][0]["history"].size() == 3);
  CHECK(shell("ls -A contest/public; ls contest/versions/marshb | wc -l").out == "index.html\n2\n");

  const std::vector<std::string> ids{"quilla", "marshb", "reedcy", "valedi"};
  for (const std::string page : {"public/index", "private/quilla", "private/marshb", "private/reedcy"}) {
    INFO(page);
    const std::string html = read("contest/" + page + ".html");
    for (const std::string& secret : {seed, path().string(), std::string("source of")})
      CHECK(html != Has{secret});
    for (const std::string& id : ids) {
      CHECK(html == Has{pseudonym(id)});
      CHECK((html == Has{page.ends_with(id) ? "said by " + id : id}) == page.ends_with(id));
    }
  }

  // What a fresh run of the versions that play would give.
  upload("marshb", strong);
  const json fresh = run(read("contest.yaml"));
  const json fourth = play();
  for (const json& row : fourth["standings"])
    CHECK(row["record"] == standing_of(fresh, row["name"])["record"]);
  CHECK(said == Has{"10 pairings kept, 0 to play"});
}

TEST_CASE_FIXTURE(Contest, "a student's page has a token for each loss, and all seat them on one side") {
  upload("aaa", weak);
  upload("zzz", weak);
  upload("mid", "0 if cakes == 7 else " + weak);
  const json losses = standing_of(play(), "mid")["losses"];
  const json page = data_of("private/mid");
  int found = 0;
  for (const json& pairing : page["grid"]["pairings"]) {
    CHECK(pairing[0] == 0);
    const std::string results = pairing[5];
    for (std::size_t index = 0; index < results.size(); ++index) {
      const json tokens = pairing[8][std::to_string(index)];
      CHECK(tokens[1] == "");
      if ((results[index] - '0') % 2 == 0) continue;
      ++found;
      if (index % 4 != 0) continue;
      const json game = shell("cd class/mid && arena replay --format json --bot " +
                              page["entrants"][0]["bot"].get<std::string>() + " --case " + tokens[0].dump())
                            .json();
      CHECK(game["names"][0] == "Your bot");
      CHECK(game["result"] == "second");
    }
  }
  CHECK(found == losses);
  CHECK(page["faults"].size() == 1);
}

TEST_CASE_FIXTURE(
    Contest,
    "pseudonyms differ between leagues, real names are a choice, and a final is seeded by the league") {
  for (const std::string id : {"a", "b", "c"})
    write("class/student" + id + "_10" + std::to_string(id[0]) + "_900_bot.py",
          python_bot("return " + (id == "c" ? strong : weak)));
  write("class/essay_5_901_essay.pdf", "%PDF");
  play();
  CHECK(said == Has{"no version that works, so it forfeits"});
  const std::string names = read("contest/students.csv");
  fs::remove_all(path() / "contest");
  play();
  CHECK(read("contest/students.csv") != names);

  configure("format: knockout\nnames: real");
  for (int again = 0; again < 2; ++again) {
    const json final = play();
    CHECK(standing_of(final, "1099")["seeding"] == 1);
    CHECK(standing_of(final, "5")["seeding"] == 5);
  }
  CHECK(data_of("public/index")["entrants"][0]["name"] == "studentc");
  CHECK(data_of("public/index")["bracket"].size() == 3);
  configure("");
  play();
  CHECK(said == Has{"10 pairings kept, 0 to play"});
  CHECK(shell("arena games contest --bot studentc --against modest --format json").json()["games"].size() ==
        16);
}

TEST_CASE_FIXTURE(Contest, "a version that worked outlasts a wrong config, and an edition that was cut off") {
  upload("ada", weak);
  play();
  write("contest.yaml", "{game: castles, bots: [{submissions: class}, builtin:uniform]}");
  play();
  configure("");
  write("class/ada/mine.py", "typo(");
  play();
  CHECK(said == Has{"Version 1 plays on"});

  upload("ada", strong);
  fs::rename(path() / "contest/public", path() / "away");
  write("contest/public", "in the way");
  CHECK(arena(command).status != 0);
  fs::remove(path() / "contest/public");
  write("class/ada/mine.py", "another typo(");
  CHECK(play()["edition"] == 4);
  CHECK(said == Has{"Version 3 plays on"});
  shell("arena report contest");
  CHECK(shell("find contest -maxdepth 1 -mindepth 1 -perm /077 ! -name .lock").out == "contest/public\n");
}

TEST_CASE_FIXTURE(Contest,
                  "a league's bracket does not follow the roster, and no id stands for two students") {
  for (int id = 10; id < 26; ++id) upload(std::to_string(id), weak);
  configure("format: knockout");
  const json final = play();
  std::vector<int> seeds;
  for (int id = 10; id < 26; ++id) seeds.push_back(standing_of(final, std::to_string(id))["seeding"]);
  CHECK(!std::ranges::is_sorted(seeds));
  write("late/11.py", python_bot("return 1"));
  write("contest.yaml", "{game: cakes, bots: [{submissions: class}, {submissions: late}]}");
  CHECK(arena(command).err == Has{R"(the id "11", which is also entered at contest.yaml:1:)"});
}

TEST_CASE_FIXTURE(Contest, "nobody inherits the versions of a file that had the same name") {
  write("contest.yaml", "{game: cakes, bots: ['class/*/*.py', builtin:modest]}");
  upload("bob", weak);
  CHECK(standing_of(play(), "bob/mine")["version"] == 1);
  fs::remove_all(path() / "class/bob");
  write("class/cy/mine.py", "typo(");
  CHECK(standing_of(play(), "cy/mine")["version"] == 1);
  CHECK(said == Has{"no version that works"});
}

TEST_CASE_FIXTURE(Contest, "a new group does not read what a member handed in alone") {
  write("class/submission_metadata.yml", "submission_1: {':submitters': [{':name': A, ':sid': s1}]}");
  write("class/submission_1/mine.py", "private_typo(");
  play();
  CHECK(read("contest/private/s1.html") == Has{"private_typo"});
  write("class/submission_metadata.yml",
        "submission_1: {':submitters': [{':name': A, ':sid': s1}, {':name': B, ':sid': s2}]}");
  write("class/submission_1/mine.py", python_bot("return " + weak));
  CHECK(standing_of(play(), "s1+s2")["version"] == 1);
  CHECK(read("contest/private/s2.html") != Has{"private_typo"});
}

TEST_CASE_FIXTURE(Contest, "a student who misses an edition is not new when they return") {
  upload("quilla", strong);
  upload("marshb", weak);
  const json first = play();
  shell("mv class/quilla away");
  play();
  shell("mv away class/quilla");
  CHECK(standing_of(play(), "quilla")["previous_rank"] == standing_of(first, "quilla")["rank"]);
}

TEST_CASE_FIXTURE(Contest, "a bad download or folder changes nothing") {
  upload("ada", weak);
  play();
  const std::string before = contents();
  fs::rename(path() / "class", path() / "away");
  CHECK(arena(command).status == 2);
  fs::rename(path() / "away", path() / "class");
  CHECK(arena({"run", "contest.yaml", "--out", "contest", "--resume"}).err == Has{"belongs to a league"});
  CHECK(arena({"league", "contest.yaml", "--out", "class/contest"}).err ==
        Has{"lies inside these submissions"});
  CHECK(contents() == before);
}

}  // namespace arena::test
