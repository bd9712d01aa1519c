#include "league/contest.hpp"
#include "support/golden.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(Contest,
                  "an older, lost, foreign, damaged or newer record is refused with nothing changed") {
  upload("ada", weak);
  play();
  shell("cp contest/class.db older.db");
  upload("ada", strong);
  play();
  upload("ada", weak);
  shell("arena league contest.yaml --out other; cp -a contest sound; cp contest/class.db newer.db");
  query("newer.db", "PRAGMA user_version = 99");
  for (const auto& [mishap, cause] :
       {std::pair("cp older.db contest/class.db", "ends at edition 1, but edition 2 is finished"),
        {"rm contest/class.db", "has lost its class.db"},
        {"rm contest/class.db contest/league.json", "has lost its class.db"},
        {"cp other/class.db contest", "from another league"},
        {"truncate -s 20000 contest/class.db", "damaged"},
        {"cp newer.db contest/class.db", "newer arena"},
        {R"(sed -i 's/"schema":2/"schema":99/' contest/league.json)", "newer arena"}}) {
    INFO(mishap);
    shell(std::string("rm -r contest; cp -a sound contest; ") + mishap);
    const std::string before = contents();
    CHECK(shell("arena league contest.yaml --out contest", 2).err == Has{cause});
    CHECK(contents() == before);
  }

  shell("cp older.db contest/class.db; rm contest/league.json");
  CHECK(play()["edition"] == 2);
}

TEST_CASE_FIXTURE(Contest, "no command writes over what is another's") {
  Golden golden("others-folders");
  upload("ada", weak);
  play();
  run(read("contest.yaml"), {"--out", "run"});
  const std::string before = contents();
  for (const std::string writer : {"merge run", "match builtin:modest builtin:perfect", "run contest.yaml"}) {
    for (const char* out : {"contest", "contest/editions/2/"})
      GOLDEN(golden, shell("arena " + writer + " --out " + out, 2).err);
  }
  write("rubric.yaml", "{game: cakes, languages: python, tests: [{name: A, check: loads, points: 1}]}");
  GOLDEN(golden, shell("arena grade rubric.yaml class --out contest", 2).err);
  CHECK(contents() == before);
  shell("arena grade rubric.yaml class --out grades; rm grades/grades.json");
  GOLDEN(golden, shell("arena league contest.yaml --out grades", 2).err);

  write("course/students.csv", "the roster");
  GOLDEN(golden, shell("arena league contest.yaml --out course", 2).err);
  write("run/report.html", "my own notes");
  GOLDEN(golden, shell("arena report run", 2).err);
  CHECK(read("course/students.csv") + read("run/report.html") == "the rostermy own notes");
}

TEST_CASE_FIXTURE(Contest,
                  "an attempt that was cut off waits for its settings, unless it is damaged or newer") {
  Golden golden("attempts");
  upload("ada", weak);
  play();
  configure("repeat: 2");
  run(read("contest.yaml"), {"--out", "contest-2"});
  shell("cp -r contest-2 contest/editions/2");
  GOLDEN(golden, shell("arena games contest/editions/2", 2).err);
  configure("");
  CHECK(play()["edition"] == 2);
  configure("repeat: 2");
  play();
  GOLDEN(golden, said);

  write("contest/editions/4/run.db", "damaged");
  CHECK(play()["edition"] == 4);
  CHECK(read("contest/editions/damaged-4-1/run.db") == "damaged");

  shell("cp -r contest-2 contest/editions/5");
  query("contest/editions/5/run.db", "PRAGMA user_version = 99");
  const std::string before = contents();
  GOLDEN(golden, shell("arena league contest.yaml --out contest", 2).err);
  CHECK(contents() == before);
}

TEST_CASE_FIXTURE(Contest,
                  "other users can read a league's public page and an anonymous report, and no more") {
  upload("ada", weak);
  const std::string readable = shell(R"(umask 022; mkdir out out/there out/shown; cd out; {
    arena league ../contest.yaml --out league; arena report league
    arena run ../contest.yaml
    for run in new there; do arena run ../contest.yaml --out $run; arena report $run; done
    arena match builtin:modest builtin:perfect --out match
    arena merge new --out shown; arena report shown --anonymize; } >&2
    find . -type d ! -perm /011 -prune -o -type f -perm /044 ! -name .lock -print | sort)")
                                   .out;
  CHECK(readable == "./league/public/index.html\n./shown/report.html\n");
  CHECK(shell("cd out; stat -c %a league league/public league/public/index.html new there").out ==
        "755\n755\n644\n700\n755\n");
}

}  // namespace arena::test
