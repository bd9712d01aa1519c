// A league has one record, and its other files are exports of that.
#include <fmt/core.h>

#include "league/contest.hpp"
#include "support/kills.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(Contest,
                  "a pairing is stored once, and each edition has its own games, faults and output") {
  const auto everything = [&](int edition) {
    std::string rows = query_edition(edition, "SELECT * FROM games");
    for (const std::string table : {"faults", "fault_lines", "output"})
      rows += query("copy/run.db", "SELECT * FROM " + table);
    return rows;
  };
  const std::string sizes =
      "SELECT (SELECT count(*) FROM played_pairings), (SELECT count(*) FROM played_games), count(*) FROM "
      "uploads";
  // Only a C++ bot's fault has its line stored.
  write("class/ada/mine.cpp", cakes_bot(R"(std::puts("said by ada"); if (cakes == 7) throw 7;)"));
  upload("bob", weak);
  play();
  const std::string first = everything(1);
  CHECK(first == Has{"said by ada"});
  CHECK(first == Has{"|mine.cpp:"});
  play();
  CHECK(query("contest/class.db", sizes) == "3|48|2\n");
  CHECK(everything(2) == first);

  shell("rm class/ada/mine.cpp");
  write("class/ada/mine.py", python_bot("return " + strong));
  play();
  CHECK(query("contest/class.db", sizes) == "5|80|3\n");
  const std::string third = everything(3);
  CHECK(third == Has{"said by bob"});
  CHECK(third != Has{"said by ada"});
  CHECK(third != Has{"|mine.cpp:"});
  CHECK(everything(1) == first);
  CHECK(shell("find contest -name run.db").out.empty());
  query("contest/class.db", "DELETE FROM played_games", 1);
  query("contest/class.db", "UPDATE places SET rank = 1", 1);
}

TEST_CASE_FIXTURE(Contest, "a league goes on from its record alone") {
  upload("ada", strong);
  play();
  const std::string known_as = pseudonym("ada");
  const std::string games = shell("arena games contest --format json").out;
  const std::string versions = "find contest/versions -type f -exec sha256sum {} +";
  const std::string files = shell(versions).out;
  shell("find contest -mindepth 1 -maxdepth 1 ! -name class.db -exec rm -r {} +");
  CHECK(shell("arena games contest --format json").out == games);
  CHECK(shell("arena report contest").out == "contest/editions/1/report.html\n");

  write("class/ada/mine.py", "typo(");
  CHECK(standing_of(play(), "ada")["previous_rank"] == 1);
  CHECK(said == Has{"Version 1 plays on"});
  CHECK(pseudonym("ada") == known_as);
  CHECK(shell(versions).out == Has{files});
  CHECK(json::parse(read("contest/league.json"))["members"]["ada"]["places"].size() == 2);
}

TEST_CASE_FIXTURE(Contest, "a list of games that nobody reads to its end does not hold up the next edition") {
  upload("ada", weak);
  configure("repeat: 300\n");
  play();
  const Outcome listed = shell(R"(arena games contest --format csv |
    { head -c 1 >/dev/null; timeout 60 arena league contest.yaml --out contest >&2; wc -l; })");
  CHECK(listed.out == "4801\n");
  CHECK(last_edition() == 2);
}

TEST_CASE_FIXTURE(Contest, "kills at random moments of an edition lose nothing, and leave no half of one") {
  upload("ada", weak);
  upload("bob", strong);
  const auto began = std::chrono::steady_clock::now();
  const json first = play();
  const auto span = std::chrono::steady_clock::now() - began;
  const std::string kept = pairings(1, "'ada'");
  const auto resubmit = [&](int time) { upload("ada", fmt::format("{} + 0 * {}", weak, time / 2)); };
  kill_at_random(*this, command, 25, span, resubmit, [&](int /*time*/) {
    // Whatever an export says, the record has.
    const int edition = last_edition();
    CHECK(json::parse(read("contest/league.json"))["edition"] <= edition);
    CHECK(shell("arena games contest --format json").json()["games"].size() == 48);
  });
  const json last = play();
  for (const json& row : first["standings"]) CHECK(standing_of(last, row["name"])["record"] == row["record"]);
  CHECK(pairings(last["edition"], "'ada'") == kept);
  CHECK(data_of("private/bob")["entrants"][0]["history"].size() == last["edition"]);
  CHECK(data_of("private/ada")["versions"].size() ==
        std::stoul(shell("ls contest/versions/ada | wc -l").out));
  CHECK(query("contest/class.db", "SELECT count(*) FROM played_pairings GROUP BY id HAVING count(*) = 1") ==
        "1\n");
}

}  // namespace arena::test
