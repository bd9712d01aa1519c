#include "base/text/moment.hpp"
#include "site/class_site.hpp"

namespace arena::test {
namespace {

std::map<std::string, nlohmann::json> graded_rows(const Desk& desk, const std::string& arguments) {
  std::map<std::string, nlohmann::json> rows;
  const nlohmann::json all = desk.shell("arena grade rubric.yaml --format json " + arguments).json();
  for (const nlohmann::json& row : all.at("students")) rows[row.at("id")] = row;
  return rows;
}

}  // namespace

TEST_CASE_FIXTURE(
    ClassSite,
    "a grading takes the last uploads, their times and the staff's decisions, which a file overrules") {
  using namespace std::chrono_literals;
  const auto due = now_in_utc().clock - 25h;
  write("rubric.yaml",
        site_rubric + "  - {name: Style, check: manual, points: 10}\nlate: {penalty: 10%, per: 1d}\ndue: " +
            text::format_moment({due + 1h, 1h}));
  serve();
  upload("ada", crashing_bot);
  upload("bo", legal_bot);
  upload("cy", legal_bot);
  upload("cy", broken_bot);
  CHECK(decide("ada&for=group", R"({"points": {"Style": 10}})").status == 200);
  CHECK(decide("ada", R"({"points": {"Style": 10}, "extension": "2d",  "comment": "Tidy: \"yes\"\n# =1"})")
            .status == 200);
  CHECK(decide("cy", R"({"points": {"Style": 5}, "late_by": "0"})").status == 200);
  CHECK(decide("di", R"({"score": 7, "reason": "Oral"})").status == 200);
  CHECK(decide("di", R"({"score": 101, "reason": "Oral"})").body == Has{"more than the 100 points"});
  CHECK(decide("di", R"({"extension": "soon"})").status == 400);
  CHECK(decide("nobody", "{}").status == 404);
  CHECK(get("/api/me", "ada").at("due") == (due + 48h).time_since_epoch().count());
  CHECK(get("/api/me", "ada").at("uploads").at(0).at("late") == false);
  CHECK(get("/api/me", "bo").at("uploads").at(0).at("late") == true);

  auto rows = graded_rows(*this, "site --out marks");
  CHECK(rows["ada"].at("score") == 100);
  CHECK(rows["bo"].at("score") == 80);
  CHECK(rows["cy"].at("score") == 5);
  CHECK(rows["di"].at("score") == 7);
  CHECK(read("marks/feedback/ada.txt") == Has{"Tidy: \"yes\""});

  CHECK(shell("arena backup site copy").err == Has{"4 uploads"});
  write("more.yaml", "ada: {extension: 2h}\ncy: {points: {Style: 6}}");
  write("canvas.csv",
        "Student,ID,SIS Login ID,Section,Cakes (7)\nPoints Possible,,,,100\n\"Quill, "
        "Ada\",1,ada,A,\n\"Marsh, Bo\",2,bo,A,\n"
        "\"Reed, Cy\",3,cy,A,\n\"Vale, Di\",4,di,A,\n");
  rows = graded_rows(*this,
                     "copy --out again --adjustments more.yaml --gradebook canvas.csv --individual-grades");
  CHECK(rows.size() == 4);
  for (const char* cells : {"1,ada,A,90\n", "2,bo,A,80\n", "3,cy,A,6\n", "4,di,A,7\n"})
    CHECK(read("again/gradebook.csv") == Has{cells});
}

TEST_CASE_FIXTURE(
    ClassSite, "a Moodle worksheet is a roster and takes the marks, and its own lateness is not the site's") {
  write("rubric.yaml", site_rubric + "late: {penalty: 10%}\ndue: 2020-01-01T00:00Z\n");
  write("roster.csv",
        "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback "
        "comments\n"
        "Participant 11,Ada Quill,ada@example.edu,No submission,Default group,,90.00,-,\n"
        "Participant 12,Bo Marsh,bo@example.edu,No submission,Default group,,90.00,-,\n");
  serve();
  CHECK(shell("arena grade rubric.yaml site", 2).err ==
        Has{"nobody on this site's roster has handed anything in"});
  upload("11", legal_bot);
  auto rows = graded_rows(*this, "site --out marks --gradebook roster.csv");
  CHECK(rows["11"].at("score") == 81);
  CHECK_FALSE(rows["11"].contains("attention"));
  CHECK(rows["12"].at("status") == "missing");
  CHECK(read("marks/gradebook.csv") == Has{"Default group,81,"});
}

TEST_CASE_FIXTURE(ClassSite,
                  "a backup of a running site is a site, grows with it, and overwrites nothing else") {
  serve_with_ladder("{game: cakes, rules: {cakes: 5}, bots: [builtin:random]}");
  const std::string first = upload("cy", legal_bot);
  shell("arena backup site copy");
  shell("arena serve absent.yaml --roster roster.csv --out copy --listen 127.0.0.1:0", 2);
  upload("di", legal_bot);
  await_quiet();
  const nlohmann::json name = get("/api/ladder", "cy").at("you");
  shell("arena backup site copy");
  const auto earlier_keys = keys;
  REQUIRE(decide("cy", "{extension: 1d}").status == 200);
  shell("cp -a site stopped");
  CHECK(shell("arena backup copy stopped", 2).err == Has{"has since been served"});
  upload("ada", legal_bot);
  CHECK(shell("arena backup copy site", 2).err == Has{"nor an earlier copy"});
  CHECK(shell("arena backup site .", 2).err == Has{"nor an earlier copy"});
  stop();

  shell("mv site lost; mv copy site");
  serve();
  CHECK(keys == earlier_keys);
  CHECK(get(first, "cy").at("score") == 50);
  await_quiet();
  CHECK(get("/api/ladder", "cy").at("you") == name);
}

TEST_CASE_FIXTURE(ClassSite, "a backup that ran out of room is completed by the next") {
  serve();
  upload("cy", legal_bot);
  shell("arena backup site copy");
  write("copy/check.wanted", "");
  upload("di", legal_bot + '#' + std::string(100'000, 'a'));
  await_quiet();
  stop();
  CHECK(shell("ulimit -f 50; arena backup site copy", 3).err == Has{"File too large"});
  CHECK(fs::exists(*this / "copy/check.wanted"));
  CHECK(shell("arena backup site copy").err == Has{"2 uploads"});
  CHECK_FALSE(fs::exists(*this / "copy/check.wanted"));
  CHECK(graded_rows(*this, "copy --out marks")["di"].at("score") == 90);
}

TEST_CASE_FIXTURE(
    ClassSite,
    "decisions outlast a group's name, are flagged after a new upload, and can choose an earlier one") {
  write("rubric.yaml", site_rubric + "late: {penalty: 50%}\ndue: 2020-01-01T00:00Z\n");
  serve();
  for (const char* id : {"ada", "cy", "di"}) upload(id, legal_bot);
  CHECK(decide("bo", "{comment: His own}").status == 200);
  CHECK(decide("ada", "{late_by: 0}").status == 200);
  CHECK(decide("ada&for=group", "{late_by: 0}").status == 200);
  CHECK(decide("cy", "{late_by: 0}").status == 200);
  CHECK(get("/api/me", "cy").at("uploads").at(0).at("late") == false);
  upload("cy", crashing_bot);
  auto rows = graded_rows(*this, "site --out marks");
  CHECK(rows["cy"].at("attention").dump() == Has{"recorded on the site for another upload"});
  CHECK(rows["di"].at("score") == 45);

  CHECK(decide("cy", "{late_by: 0, upload: 1}").status == 400);
  CHECK(decide("cy", "{late_by: 0, upload: 2}").status == 200);
  CHECK(get("/api/me", "cy").at("uploads").at(0).at("counts") == true);
  CHECK(ask("PUT /api/roster", "staff", "id,name,group\nada,Ada Quill,Team\nbo,Bo Marsh,Team\ncy,Cy Reed,\n")
            .status == 200);
  rows = graded_rows(*this, "site --out marks");
  CHECK_FALSE(rows.contains("di"));
  for (const char* id : {"ada", "bo", "cy"}) {
    CHECK(rows[id].at("score") == 90);
    CHECK_FALSE(rows[id].contains("attention"));
  }
  CHECK(read("marks/feedback/bo.txt") == Has{"His own"});

  write("marks/adjustments.yaml", "Team: {late_by: 1h}\ncy: {upload: 4}");
  rows = graded_rows(*this, "site --out marks");
  CHECK(rows["bo"].at("score") == 45);
  CHECK(rows["cy"].at("score") == 10);
}

TEST_CASE_FIXTURE(ClassSite,
                  "a decision for a group keeps what else a teammate has, and confirms nothing unseen") {
  write("rubric.yaml",
        site_rubric +
            "  - {name: Style, check: manual, points: 10}\n  - {name: Report, check: manual, points: 10}\n");
  serve();
  const auto bos = [&] { return get("/api/student?id=bo", "staff").at("decision"); };
  upload("ada", legal_bot);
  REQUIRE(decide("bo", "{points: {Style: 2, Report: 3}}").status == 200);
  upload("bo", legal_bot);
  REQUIRE(decide("ada&for=group", "{points: {Style: 9}}").status == 200);
  CHECK(bos() ==
        nlohmann::json::parse(R"({"points": {"Style": "9", "Report": "3"}, "for_submission": "1"})"));
  REQUIRE(decide("bo", "{upload: 2}").status == 200);
  REQUIRE(decide("ada", "{upload: 1}").status == 200);
  CHECK(bos().at("upload") == "1");

  CHECK(ask("PUT /api/roster", "staff", "id,name,group\nada,Ada Quill,\nbo,Bo Marsh,Blue\ncy,Cy Reed,Blue\n")
            .status == 200);
  CHECK(graded_rows(*this, "site --out marks")["bo"].at("status") == "missing");
}

TEST_CASE_FIXTURE(ClassSite, "a grading points out an upload that was chosen before a change of groups") {
  serve();
  upload("ada", legal_bot);
  upload("ada", crashing_bot);
  upload("cy", crashing_bot);
  upload("di", legal_bot);
  REQUIRE(decide("bo", "{upload: 1}").status == 200);
  REQUIRE(decide("cy", "{upload: 3}").status == 200);
  REQUIRE(ask("PUT /api/roster", "staff",
              "id,name,group\nada,Ada Quill,Red\nbo,Bo Marsh,Blue\ncy,Cy Reed,Blue\ndi,Di Vale,Blue\n")
              .status == 200);
  auto rows = graded_rows(*this, "site --out marks");
  CHECK(rows["ada"].at("score") == 90);
  for (const char* id : {"ada", "cy"}) CHECK_FALSE(rows[id].contains("attention"));
  for (const char* id : {"bo", "di"}) {
    CHECK(rows[id].at("score") == 10);
    CHECK(rows[id].at("attention").dump() == Has{"their group has changed since an upload was chosen"});
  }

  REQUIRE(decide("bo", "{}").status == 200);
  for (const auto& [id, row] : graded_rows(*this, "site --out marks")) {
    CHECK(row.at("score") == 90);
    CHECK_FALSE(row.contains("attention"));
  }

  REQUIRE(decide("di", "{extension: 1d}").status == 200);
  REQUIRE(ask("PUT /api/roster", "staff", "id,name,role\nada,Ada Quill,\ndi,Di Vale,staff\n").status == 200);
  CHECK(graded_rows(*this, "site --out marks").size() == 1);
}

TEST_CASE_FIXTURE(ClassSite,
                  "a sheet that was left open replaces no newer decision, and confirms no newer upload") {
  serve();
  const auto open = [&]() -> std::string { return get("/api/student?id=ada", "staff").at("stamp"); };
  const auto save = [&](const std::string& stamp) {
    return decide("ada&for=group&stamp=" + stamp, "{comment: Tidy}");
  };
  std::string stamp = open();
  REQUIRE(decide("bo", "{comment: His own}").status == 200);
  CHECK(save(stamp).status == 409);
  stamp = open();
  upload("bo", legal_bot);
  CHECK(save(stamp).status == 409);
  CHECK(get("/api/student?id=bo", "staff").at("decision").at("comment") == "His own");
  stamp = open();
  upload("cy", legal_bot);
  CHECK(save(save(stamp).json().at("stamp")).status == 200);
}

TEST_CASE_FIXTURE(ClassSite,
                  "the desk goes on after a grading into its folder, and a backup has its adjustments") {
  serve();
  upload("cy", legal_bot);
  write("more.yaml", "cy: {score: 33, reason: Oral}");
  write("site/desk/adjustments.yaml", "");
  shell("arena grade rubric.yaml site --out site/desk --adjustments more.yaml");
  REQUIRE(ask("POST /api/desk", "staff").status == 202);
  CHECK(await_quiet().at("desk_problem") == "");
  CHECK(ask("GET /grades.csv", "staff").body == Has{",33,"});
  write("site/desk/adjustments.yaml", "cy: {score: 44, reason: Oral}");
  REQUIRE(ask("POST /api/desk", "staff").status == 202);
  CHECK(await_quiet().at("desk_problem").dump() == Has{"had --adjustments"});

  shell("arena backup site copy && arena backup site later");
  shell("mv site/desk aside && ln -s unmounted site/desk");
  CHECK(shell("arena backup site later", 2).err == Has{"site/desk: cannot be read"});
  shell("rm site/desk && mv aside site/desk && ln -sf moved.yaml site/desk/adjustments.yaml");
  CHECK(shell("arena backup site later", 2).err == Has{"adjustments.yaml: cannot be read"});
  shell("rm site/desk/adjustments.yaml && echo >site/desk/adjustments.yaml && arena backup site later");
  shell("rm site/desk/adjustments.yaml && arena backup site later");
  CHECK_FALSE(fs::exists(*this / "later/desk/adjustments.yaml"));
  CHECK(read("later/desk/adjustments.yaml.old") == Has{"score: 44"});
  CHECK(graded_rows(*this, "copy --out copy/desk")["cy"].at("score") == 44);
  CHECK(shell("arena backup site copy", 2).err == Has{"a desk of its own"});
}

TEST_CASE_FIXTURE(ClassSite, "a desk that was asked for is made after a kill, and only once") {
  serve();
  hand_in("cy", python_bot("pass", "import time\ntime.sleep(1)\n"));
  REQUIRE(ask("POST /api/desk", "staff").status == 202);
  stop(SIGKILL);
  REQUIRE_FALSE(fs::exists(*this / "site/desk/report.html"));
  serve();
  CHECK(await_quiet().at("desk_problem") == "");
  CHECK(ask("GET /grades.csv", "staff").body == Has{"Cy Reed"});
  serve();
  CHECK(get("/api/class", "staff").at("queue").at("length") == 0);
}

TEST_CASE_FIXTURE(ClassSite, "a later class is compared with the last uploads of a site") {
  const std::string copied = read_file(source_folder() / "tests/fixtures/right/cakes_memo.cpp", mebibyte);
  write("rubric.yaml", "{game: cakes, tests: [{name: Loads, check: loads, points: 1}]}");
  serve();
  upload("cy", legal_bot);
  upload("cy", copied, "bot.cpp");
  upload("di", copied, "bot.cpp");
  upload("di", legal_bot);
  stop();
  write("next/eve.cpp", copied);
  shell("arena grade rubric.yaml next --out marks --compare-with site");
  CHECK(read("marks/similarity.csv") == Has{"\neve,site/cy,1,"});
  CHECK(read("marks/similarity.csv") != Has{"site/di"});
}

}  // namespace arena::test
