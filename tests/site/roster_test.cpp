#include "platforms/site_roster.hpp"
#include "site/class_site.hpp"

namespace arena::test {
namespace {

std::string people_in(const std::string& roster) {
  std::string all;
  for (const SitePerson& one : read_site_roster(roster, "r.csv"))
    all += fmt::format("{}|{}|{}|{}{};", one.id, one.name, one.email, one.group, one.is_staff ? "staff" : "");
  return all;
}

}  // namespace

TEST_CASE("a roster is read as people save it, and a Canvas gradebook needs no choice of assignment") {
  CHECK(
      people_in(
          "\xEF\xBB\xBFName; ID ;Group;Role\r\nJosé;007;A;\r\n\r\nBo;8.0;n/a;student\r\nTi;9;A;Staff\r\n") ==
      "007|José||A;8|Bo||;9|Ti||staff;");
  CHECK(people_in("Student,ID,SIS User ID,SIS Login ID,One (1),Two (2)\nPoints Possible,,,,5,5\n\"Quill, "
                  "Ada\",1,s1,ada@example.edu,,\n"
                  "\"Student, Test\",2,,x,,\n") == "1|Quill, Ada|ada@example.edu|;");
}

TEST_CASE("a roster that is unclear is refused with its line") {
  for (const auto& [roster, cause] :
       {std::pair("login,name\na,b\n", "r.csv:1: a roster needs the columns id and name"),
        {"id,name\n", "no student"},
        {"id,name\n1,A\n1,B\n", "r.csv:3: the id \"1\" is also on line 2"},
        {"id,name\n,A\n", "r.csv:2: this row has no id"},
        {"id,name,group\n1,Quill, Ada,Red\n", "r.csv:2: this row has more cells"},
        {"id,name,group\n1,A,Red\n2,B,red\n", R"(r.csv:3: is "red" the group "Red"?)"},
        {"id,name,group\n1,A,Red\n2,B,Red.\n", "Spell them alike"},
        {"id,name\n1,A\nTotal\n", "r.csv:3: this row has no name"},
        {"id,name,role\n1,A,teacher\n", "student or staff"},
        {"id,name,group\nbo,B,ada\nada,A,\n", "r.csv:3: \"ada\" is both an id and a group"},
        {"id,name\nstaff,A\n", "cannot be a student's id"}}) {
    const std::string bytes = roster;
    CHECK(refusal([&] { people_in(bytes); }) == Has{cause});
  }
}

TEST_CASE_FIXTURE(ClassSite,
                  "a changed roster keeps links and uploads, and shows nobody the work of strangers") {
  serve();
  const auto earlier_keys = keys;
  const std::string reds = upload("ada", legal_bot);
  const std::string dis = upload("di", legal_bot);
  const auto replace = [&](const std::string& rows) {
    return ask("PUT /api/roster", "staff", "id,name,group\n" + rows);
  };
  CHECK(replace("ada,Bo Marsh,\nbo,Ada Quill,\n").body == Has{"cannot pass to"});

  const nlohmann::json changes =
      replace("ada,Ada King,\nbo,Bo Marsh,\ncy,Cy Reed,Red\ned,Ed Moss,Red\n").json().at("changes");
  CHECK(changes == nlohmann::json{"In another group: Ada King; Bo Marsh; Cy Reed.", "Joined: Ed Moss.",
                                  "Left: Di Vale.", "Renamed: Ada Quill to Ada King."});
  CHECK(replace("di,Flo Nash,\n").body == Has{"cannot pass to"});
  CHECK(ask("GET " + reds, "bo").status == 200);
  CHECK(ask("GET " + reds, "cy").status == 404);
  CHECK(ask("GET " + dis, "di").status == 401);
  CHECK(ask("GET " + upload("ada", legal_bot), "bo").status == 404);
  CHECK(arena({"grade", "rubric.yaml", "site"}).err ==
        Has{"Di Vale (di) has handed work in, but is left out"});

  serve();
  CHECK(get("/api/me", "ed").at("teammates") == nlohmann::json{"Cy Reed"});
  write("roster.csv", "id,name,group\ncy,Cy Reed,Blue\ndi,Di Vale,Blue\n");
  serve();
  CHECK(keys.at("di") == earlier_keys.at("di"));
  CHECK(ask("GET " + dis, "cy").status == 200);
  CHECK(stop() == Has{"Another upload counts for: Cy Reed."});
}

TEST_CASE_FIXTURE(ClassSite,
                  "one who leaves a group keeps its uploads alone, but does not bring them to another") {
  serve();
  const auto regroup = [&](const std::string& ada, const std::string& bo, const std::string& cy) {
    return ask("PUT /api/roster", "staff",
               fmt::format("id,name,group\nada,Ada Quill,{}\nbo,Bo Marsh,{}\ncy,Cy Reed,{}\n", ada, bo, cy))
        .body;
  };
  regroup("", "", "");
  upload("ada", broken_bot);
  regroup("Red", "Red", "");
  const std::string reds = upload("bo", legal_bot);
  CHECK(regroup("", "Blue", "Blue") == Has{"Now without an upload: Bo Marsh."});
  CHECK(get(reds, "ada").at("counts") == true);
  CHECK(ask("GET " + reds, "cy").status == 404);
}

}  // namespace arena::test
