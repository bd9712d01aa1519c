#include "league/contest.hpp"

namespace arena::test {
namespace {

// Nine students and a benchmark, who each get four pairings.
struct Ladder : Contest {
  Ladder() {
    write("staff.py", python_bot("return " + strong));
    for (int id = 0; id < 9; ++id) upload("s" + std::to_string(id), id < 4 ? strong : weak);
    set_format("format: ladder\nladder_rounds: 1");
  }
  void set_format(const std::string& format) const {
    write("contest.yaml",
          "title: The <cake> cup\ngame: cakes\nrules: {cakes: {from: 5, to: 7}}\n"
          "bots: [{submissions: class}, {path: staff.py, name: Staff, benchmark: true}]\n" +
              format);
  }
  int pairings_ever_played() const {
    return std::stoi(query("contest/class.db", "SELECT count(*) FROM played_pairings"));
  }
};

json ratings_in(const json& edition) {
  json ratings;
  for (const json& row : edition["standings"]) ratings.push_back({row["name"], row["rating"], row["record"]});
  return ratings;
}

}  // namespace

TEST_CASE_FIXTURE(Ladder,
                  "on a league's ladder only a new version plays, and the same bot again gains nothing") {
  const json first = play();
  const int at_first = pairings_ever_played();
  CHECK(at_first < 25);
  CHECK(std::ranges::is_sorted(first["standings"], std::greater(),
                               [](const json& row) { return row["rating"].get<double>(); }));

  shell("mv class/s5/mine.py class/s5/mine-1.py");
  const json renamed = play();
  CHECK(standing_of(renamed, "s5")["version"] == 1);
  CHECK(ratings_in(renamed) == ratings_in(first));
  CHECK(pairings_ever_played() == at_first);

  upload("s6", strong);
  play();
  CHECK(pairings_ever_played() == at_first + 4);
  CHECK(pairings(3, "'s6'") == pairings(1, "'s6'"));

  upload("s6", weak);
  const json back = play();
  CHECK(said == Has{"s6 has gone back to an earlier version"});
  CHECK(standing_of(back, "s6")["version"] == 3);
  CHECK(ratings_in(back) == ratings_in(first));
  CHECK(pairings_ever_played() == at_first + 4);
  CHECK(query_edition(4, "SELECT count(*) FROM games") == first["games"].dump() + '\n');

  // The version that plays on was last uploaded under another name.
  write("class/s5/mine-1.py", "typo(");
  CHECK(ratings_in(play()) == ratings_in(first));
  CHECK(pairings_ever_played() == at_first + 4);
}

TEST_CASE_FIXTURE(Ladder,
                  "a benchmark keeps its name, has no rank or page, and is not among the top of a final") {
  const json ladder = play();
  CHECK(ladder["title"] == "The <cake> cup");
  CHECK(standing_of(ladder, "Staff")["rank"].is_null());
  for (int above = 0; const json& row : ladder["standings"]) {
    if (row["name"] != "Staff") CHECK(row["rank"].get<int>() <= ++above);
  }
  const json board = data_of("public/index");
  CHECK(board["title"] == "The <cake> cup");
  CHECK(board["rankedCount"] == 9);
  CHECK(standing_of({{"standings", board["entrants"]}}, "Staff")["rating"].size() == 3);
  CHECK(shell("ls contest/private; cat contest/students.csv").out != Has{"Staff"});
  CHECK(standing_of(play(), "Staff")["previous_rank"].is_null());

  set_format("format: knockout\ntop: 4");
  const json final = play();
  REQUIRE(final["standings"].size() == 4);
  CHECK(final["rounds"].size() == 2);
  for (const json& row : final["standings"]) {
    REQUIRE(row["name"] != "Staff");
    CHECK(standing_of(ladder, row["name"])["rank"].get<int>() <= row["seeding"].get<int>());
  }
  // The record keeps the draws of play-offs, so a second night has the same final.
  CHECK(play()["rounds"] == final["rounds"]);

  set_format("format: ladder\nladder_rounds: 1");
  const json after = play();
  for (const json& row : after["standings"])
    CHECK(row["previous_rank"] == standing_of(ladder, row["name"])["rank"]);
  CHECK(data_of("public/index")["edition"]["comparedWith"] == 2);
  CHECK(shell("arena merge contest/editions/5 --out copy").out.starts_with("The <cake> cup\n"));
}

TEST_CASE_FIXTURE(Contest, "a helper file under another name makes another bot") {
  write("class/ada/bot.py", python_bot("import helper"));
  write("class/ada/Helper.py", "");
  CHECK_FALSE(standing_of(play(), "ada")["faults"].empty());
  shell("mv class/ada/Helper.py class/ada/helper.py");
  CHECK(standing_of(play(), "ada")["faults"].empty());
}

}  // namespace arena::test
