#include "league/contest.hpp"
#include "support/needs.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(
    Contest, "an older, missing or foreign history, and a newer edition, are refused with nothing changed" *
                 needs_program("sqlite3")) {
  upload("ada", weak);
  play();
  upload("ada", strong);
  play();
  upload("ada", weak);
  shell("arena league contest.yaml --out other; cp -a contest sound");
  for (const auto& [mishap, cause] :
       {std::pair("cp contest/editions/1/league.json contest",
                  "ends at edition 1, but edition 2 is finished"),
        {"rm contest/league.json", "copy that of contest/editions/2"},
        {"cp other/league.json contest", "from another league"},
        {"sqlite3 contest/editions/1/run.db 'PRAGMA user_version = 99'", "newer arena"},
        {"mkdir contest/editions/3; cp contest/editions/2/run.db contest/editions/3; sqlite3 "
         "contest/editions/3/run.db 'PRAGMA user_version = 99'",
         "newer arena"},
        {R"(sed -i 's/"schema":2/"schema":99/' contest/editions/2/league.json)", "newer arena"}}) {
    INFO(mishap);
    shell(std::string("rm -r contest; cp -a sound contest; ") + mishap);
    const std::string before = contents();
    CHECK(shell("arena league contest.yaml --out contest", 2).err == Has{cause});
    CHECK(contents() == before);
  }

  // A kill between the last edition's copy of the history and the history itself.
  shell(
      "rm -r contest; cp -a sound contest; cd contest; mv league.json league.next; cp editions/1/league.json "
      ".");
  CHECK(play()["edition"] == 3);
}

TEST_CASE_FIXTURE(Contest, "no command writes over what is another's") {
  upload("ada", weak);
  play();
  run(read("contest.yaml"), {"--out", "run"});
  const std::string before = contents();
  for (const std::string writer : {"merge run", "match builtin:modest builtin:perfect", "run contest.yaml"}) {
    for (const char* out : {"contest", "contest/editions/2/"})
      CHECK(shell("arena " + writer + " --out " + out, 2).err == Has{"belongs to a league"});
  }
  CHECK(contents() == before);

  write("course/students.csv", "the roster");
  CHECK(shell("arena league contest.yaml --out course", 2).err == Has{"it has students.csv already"});
  write("run/report.html", "my own notes");
  CHECK(shell("arena report run", 2).err == Has{"not a report of the arena's"});
  CHECK(read("course/students.csv") + read("run/report.html") == "the rostermy own notes");

  // An edition that was cut off under other settings.
  shell("mkdir contest/editions/2; cp run/run.db contest/editions/2");
  configure("repeat: 2");
  CHECK(play()["edition"] == 2);
  CHECK(read("contest/editions/unfinished-2-1/run.db") == read("run/run.db"));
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
