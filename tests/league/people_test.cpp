#include "league/contest.hpp"

namespace arena::test {
namespace {

struct MoodleContest : Contest {
  // Each is a name and a number. A bot prints its author's name, unless a source is given for them.
  void download(const std::vector<std::pair<std::string, int>>& students,
                const std::map<std::string, std::string>& sources = {}) const {
    fs::remove_all(path() / "class");
    for (const auto& [name, number] : students) {
      write("class/" + name + '_' + std::to_string(number) + "_assignsubmission_file/bot.py",
            sources.contains(name) ? sources.at(name)
                                   : python_bot("print('said by " + name + "'); return " +
                                                (name == "Ada Quill" ? strong : weak)));
    }
  }
};

}  // namespace

TEST_CASE_FIXTURE(MoodleContest,
                  "students whose numbers change hands keep what is theirs, and get nothing else") {
  download({{"Ada Quill", 11}, {"Bo Marsh", 12}, {"Cy Reed", 13}});
  const json first = play();
  const std::string ada = pseudonym("11");
  const std::string bo = pseudonym("12");
  const std::string cy = pseudonym("13");
  shell("arena merge contest/editions/1 --out earlier");

  download({{"Ada Quill", 14}, {"Bo Marsh", 11}, {"Di Vale", 13}},
           {{"Bo Marsh", "typo("}, {"Di Vale", "typo("}});
  const json second = play();
  CHECK(pseudonym("14") == ada);
  CHECK(pseudonym("11") == bo);
  CHECK(standing_of(second, "14")["previous_rank"] == 1);
  CHECK(standing_of(second, "11")["previous_rank"] == standing_of(first, "12")["rank"]);
  CHECK(read("contest/private/11.html") == Has{"said by Bo Marsh"});
  CHECK(read("contest/private/11.html") != Has{"said by Ada"});
  CHECK(!fs::exists(path() / "contest/private/12.html"));
  CHECK(pseudonym("13") != cy);
  CHECK(standing_of(second, "13")["previous_rank"].is_null());
  CHECK(data_of("private/13")["versions"].size() == 1);
  CHECK(read("contest/private/13.html") != Has{"said by"});

  for (const std::string earlier : {"earlier", "contest/editions/1"}) {
    const json final = run(read("contest.yaml") + "format: knockout\nseeding: " + earlier);
    CHECK(standing_of(final, "14")["seeding"] == 1);
    CHECK(standing_of(final, "13")["seeding"] == 4);
  }

  download({{"Ada Quill", 14}, {"Cy Reed", 12}});
  play();
  CHECK(pseudonym("12") == cy);
}

TEST_CASE_FIXTURE(MoodleContest, "namesakes go by their numbers, and start afresh once those change") {
  download({{"Sam Lee", 11}, {"Sam Lee", 12}, {"Bo Marsh", 13}});
  play();
  const std::string first_sam = pseudonym("11");
  download({{"Sam Lee", 11}, {"Sam Lee", 12}, {"Bo Marsh", 13}, {"Sam Lee", 14}});
  CHECK(standing_of(play(), "14")["previous_rank"].is_null());
  CHECK(pseudonym("11") == first_sam);

  const std::string bo = pseudonym("13");
  download({{"Sam Lee", 13}, {"Sam Lee", 12}, {"Bo Marsh", 11}}, {{"Sam Lee", "typo("}});
  const json renumbered = play();
  CHECK(said == Has{"12 is not known to be who had that id, and starts afresh"});
  CHECK(pseudonym("11") == bo);
  for (const std::string sam : {"12", "13"}) {
    CHECK(standing_of(renumbered, sam)["previous_rank"].is_null());
    CHECK(read("contest/private/" + sam + ".html") != Has{"said by"});
  }
  CHECK(!fs::exists(path() / "contest/private/14.html"));
}

TEST_CASE_FIXTURE(MoodleContest,
                  "where numbers stay, a longer name is the same student, and a new number is another") {
  download({{"Sam Lee", 11}, {"Bo Marsh", 12}});
  play();
  const std::string bo = pseudonym("12");
  download({{"Sam Lee", 14}, {"Bo Marsh-Lee", 12}}, {{"Sam Lee", "typo("}});
  play();
  CHECK(pseudonym("12") == bo);
  CHECK(read("contest/private/14.html") != Has{"said by"});
}

TEST_CASE_FIXTURE(MoodleContest, "where numbers stay, a new family name is the same student's") {
  download({{"Ada Quill", 11}, {"Bo Marsh", 12}});
  play();
  const std::string ada = pseudonym("11");
  download({{"Ada Stone", 11}, {"Bo Marsh", 12}});
  play();
  CHECK(pseudonym("11") == ada);
  download({{"Ada Reed", 11}, {"Bo Marsh", 13}});
  play();
  CHECK(pseudonym("11") != ada);
}

TEST_CASE_FIXTURE(MoodleContest, "under blind marking, students come and go, and are later named") {
  download({{"Participant", 11}, {"Participant", 12}});
  play();
  const std::string first = pseudonym("11");
  download({{"Participant", 11}, {"Participant", 13}});
  CHECK(standing_of(play(), "13")["previous_rank"].is_null());
  download({{"Ada Quill", 11}, {"Bo Marsh", 12}});
  play();
  CHECK(pseudonym("11") == first);
}

TEST_CASE_FIXTURE(MoodleContest, "once numbers change, an absent student's page is under none") {
  download({{"Ada Quill", 11}, {"Bo Marsh", 12}, {"Cy Reed", 13}});
  play();
  const std::string cy = pseudonym("13");
  download({{"Ada Quill", 12}, {"Bo Marsh", 14}});
  play();
  CHECK(!fs::exists(path() / "contest/private/13.html"));
  download({{"Ada Quill", 12}, {"Bo Marsh", 14}, {"Cy Reed", 15}});
  play();
  CHECK(pseudonym("15") == cy);
}

TEST_CASE_FIXTURE(MoodleContest, "a migrated league learns from its runs who its members are") {
  download({{"Ada Quill", 11}, {"Bo Marsh", 12}});
  play();
  const std::string ada = pseudonym("11");
  const std::string bo = pseudonym("12");
  as_released();
  download({{"Ada Quill", 12}, {"Bo Marsh", 11}});
  play();
  CHECK(pseudonym("12") == ada);
  CHECK(pseudonym("11") == bo);
}

TEST_CASE_FIXTURE(Contest, "a group is its people, also in a migrated league and in a run that seeds") {
  write("class/submission_metadata.yml",
        "submission_1: {':submitters': [{':name': A, ':sid': s1}, {':name': B, ':sid': s2}]}");
  write("class/submission_1/mine.py", python_bot("return " + strong));
  write("c+d.py", python_bot("return " + weak));
  const std::string config =
      "game: cakes\nrules: {cakes: {from: 5, to: 12}}\nbots: [c+d.py, {submissions: class}]\n";
  write("contest.yaml", config);
  play();
  const std::string uploads =
      "SELECT id FROM uploads JOIN (SELECT DISTINCT person, id FROM people) USING (person) ORDER BY id";
  CHECK(query("contest/class.db", uploads) == "c+d\ns1\ns2\n");
  as_released();
  const json second = play();
  CHECK(query("contest/class.db", uploads) == "c+d\ns1\ns2\n");
  CHECK(standing_of(second, "s1+s2")["previous_rank"] == 1);
  CHECK(standing_of(second, "c+d")["previous_rank"] == 2);
  CHECK(standing_of(run(config + "format: knockout\nseeding: contest/editions/2"), "s1+s2")["seeding"] == 1);
}

TEST_CASE_FIXTURE(Contest, "a plan's name does not bring another author its history") {
  write("contest.yaml", "{game: castles, rules: {castles: 2}, bots: [{plans: plans.csv}]}");
  write("plans.csv", "Name,Author,c1,c2\nEven,Ada,50,50\nTop,Bob,0,100\n");
  play();
  write("plans.csv", "Name,Author,c1,c2\nEven,Cy,50,50\nTop,Bob,1,99\n");
  const json second = play();
  CHECK(standing_of(second, "Even")["previous_rank"].is_null());
  CHECK(standing_of(second, "Top")["version"] == 2);
}

}  // namespace arena::test
