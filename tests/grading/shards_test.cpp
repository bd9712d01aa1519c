#include "grading/course.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

struct ShardedCourse : Course {
  Outcome shard(const std::string& part, const std::string& out,
                const std::vector<std::string>& more = {}) const {
    return arena(shard_command(part, out, more));
  }
  std::vector<std::string> shard_command(const std::string& part, const std::string& out,
                                         const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words{"grade", "rubric.yaml", "class", "--shard", part, "--out", out};
    for (const auto& some : {flags, more}) words.insert(words.end(), some.begin(), some.end());
    return words;
  }
  void grade_both_shards() const {
    for (const std::string index : {"1", "2"}) {
      const Outcome outcome = shard(index + "/2", "part-" + index);
      REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    }
  }
  // From another folder, and against what one machine makes of the same steps in out/.
  std::string merge_and_compare() const {
    grade({"--jobs", "3"});
    const std::string said =
        shell("mkdir -p away; cd away; arena merge ../part-2 ../part-1 --out ../merged").err;
    shell("diff -r -x 'class.db' -x 'tournament-*' -x history.csv -x feedback.zip out merged >&2");
    CHECK(unpacked(read("merged/feedback.zip")) == returned());
    return said;
  }
  void rank_by(const std::string& keys) const {
    write("rubric.yaml", R"(game: cakes
languages: python
rules: )" + many_short_games() +
                             R"(
limits: {move: 10s}
tests:
  - {name: Share, check: score_share, opponents: builtin:random, rules: {cakes: 20}, repeat: 5, share: 100%,
     credit: proportional, points: 40, visibility: hidden}
  - {name: Rank, check: class_rank, points: 60)" +
                             keys + "}\n");
  }
};

}  // namespace

TEST_CASE_FIXTURE(ShardedCourse, "merged shards give what one machine does, and go on as a grading folder") {
  Golden golden("merged");
  rank_by("");
  write("class/ada.py", erring_bot(5));
  write("class/bob.py", erring_bot(40));
  write("class/cy.py", erring_bot(100));
  write("class/di/one.py", erring_bot(20));
  write("class/di/two.py", "import nowhere\n" + erring_bot(0));
  write("class/eli.py", "import nowhere\n" + erring_bot(0));
  write(
      "book.csv",
      "Student,ID,SIS Login ID,T (7)\nAda,1,ada,\nBob,2,bob,\nCy,3,cy,\nDi,4,di,\nEli,5,eli,\nFay,6,fay,\n");
  write("decisions.yaml", "di: {use: one.py}\ncy: {score: 5, reason: Effort}");
  flags = {"--gradebook", "book.csv", "--adjustments", "decisions.yaml"};

  // Both draw the secret at once. One is killed in the tournament.
  Running first = start(shard_command("1/2", "part-1"));
  Running second = start(shard_command("2/2", "part-2"));
  shell("timeout 60 bash -c 'until [ -e part-2/tournament-*/run.db ]; do sleep 0.01; done'");
  second.process().kill();
  CHECK(first.finish().status == 0);
  CHECK(shard("2/2", "part-2").err == Has{"Kept the earlier results of 2 students"});
  golden.add(shell("ls part-1 | sed 's/-.*//'"));

  CHECK(merge_and_compare() != Has{"no shard has"});
  const std::string times = "SELECT id, first_total_ns FROM pairings";
  for (const std::string run : {"/tournament-*/run.db", "/tournament-*/set-2/run.db"}) {
    CHECK(query("part-1" + run, "SELECT count(*) FROM pairings") == "3\n");
    CHECK(query("merged" + run, times + " WHERE id % 2 = 1") == query("part-2" + run, times));
  }

  const Outcome again =
      shell("arena grade rubric.yaml class --out merged --gradebook book.csv --adjustments decisions.yaml");
  CHECK(again.err == Has{"Kept the earlier results of 5 students"});
  CHECK(again.err == Has{"6 pairings kept, 0 to play"});
}

TEST_CASE_FIXTURE(ShardedCourse,
                  "shards merge into an earlier grading, with its decisions and absent students") {
  rank_by(", rules: {cakes: [6, 7, 8]}, repeat: 2");
  write("class/bob.py", erring_bot(40));
  write("class/di.py", erring_bot(20));
  write("class/eli.py", erring_bot(100));
  grade();
  decide("bob: {score: 5, reason: Effort}");
  shell("cp -r out merged; rm class/di.py");
  write("class/ada.py", erring_bot(60));
  write("class/eli.py", erring_bot(0));
  grade_both_shards();
  shell("sed -i 's/points: 40/points: 50/; s/points: 60/points: 50/' rubric.yaml");
  const std::string said = merge_and_compare();
  CHECK(said == Has{"Playing 2 pairings of \"Rank\" that no shard has"});
  CHECK(said != Has{"whose work no shard has"});
  CHECK(shell("cut -d, -f2- merged/history.csv").out == shell("cut -d, -f2- out/history.csv").out);
}

TEST_CASE_FIXTURE(ShardedCourse, "a bot over the budget in some shard is left out as on one machine") {
  rank_by(", rules: {cakes: 5}, repeat: 1, budget: 1s");
  write("class/ada.py", erring_bot(0));
  write("class/bob.py", erring_bot(100));
  write("class/slow.py", "import time\ntime.sleep(0.6)\n" + erring_bot(0));
  grade_both_shards();
  merge_and_compare();
  CHECK(read("merged/feedback/slow.txt") == Has{"used up this test's budget"});
}

TEST_CASE_FIXTURE(ShardedCourse, "shards that do not make one grading are refused by name") {
  Golden golden("refused");
  golden.mask(R"(/\S*/rubric\.yaml)", "rubric.yaml");
  write("rubric.yaml",
        "{game: cakes, languages: python, tests: [{name: T, check: loads, points: 1, visibility: hidden}]}");
  for (const std::string id : {"ada", "bob", "cy"}) hand_in("class/" + id + ".py", id);
  golden.add(shard("1/2", "part-1"));
  golden.add(shard("2/2", "part-2", {"--format", "json"}));
  const auto refused = [&](const Outcome& outcome) {
    CHECK(golden.add(outcome).status == 2);
    CHECK(!fs::exists(*this / "merged"));
  };
  const auto merge = [&](const std::string& other) {
    return arena({"merge", "part-1", other, "--out", "merged"});
  };
  refused(arena({"merge", "part-2", "--out", "merged"}));
  refused(merge("part-1"));
  refused(merge("class"));
  shell(
      R"sh(cp -r part-2 unfinished; sed -i 's/"finished": true/"finished": false/' unfinished/shard.json)sh");
  refused(merge("unfinished"));
  shell("cp -r part-2 damaged; truncate -s 20 damaged/shard.json; cp -r part-2 lost; rm lost/class.db");
  refused(merge("damaged"));
  refused(merge("lost"));
  shard("2/3", "third");
  refused(merge("third"));
  shard("2/2", "revealed", {"--reveal"});
  refused(merge("revealed"));
  hand_in("class/di.py");
  shard("2/2", "larger");
  refused(merge("larger"));

  refused(arena({"merge", "part-1", "part-2", "--out", "part-1"}));
  refused(shard("2/2", "part-1"));
  refused(shard("1/2", "merged", {"--only", "ada"}));
  refused(arena({"grade", "rubric.yaml", "class", "--shard", "1/2"}));
  refused(arena({"report", "part-1"}));
  CHECK(shell("arena merge part-1 part-2 --out out").err ==
        Has{"Played the tests of 1 student whose work no shard has"});
  CHECK(marks() == "ada=1 bob=1 cy=1 di=1");
  refused(shard("1/2", "out"));

  write("rubric.yaml.secret", "another");
  shard("2/2", "other-secret");
  refused(merge("other-secret"));
  refused(merge("part-2"));
  fs::remove(*this / "rubric.yaml");
  refused(merge("part-2"));
}

}  // namespace arena::test
