#include <sys/stat.h>

#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

void check_reading(const Site& site, const fs::path& file, bool hidden) {
  INFO(file.string());
  REQUIRE(fs::exists(file));
  const nlohmann::json results = site.match(site.bot({"read", file}));
  if (hidden) check_no_fault(results);
  if (!hidden) check_fault(results, {"exception", "read "});
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace

TEST_IN_EVERY_SETTING("starting a process or thread is forbidden") {
  const std::vector<std::pair<std::string, std::string>> cases{{"fork", "start a process"},
                                                               {"system", "start a process"},
                                                               {"fork without handlers", "forbidden"},
                                                               {"exec", "run another program"},
                                                               {"thread", "start a thread"}};
  for (const auto& [behaviour, cause] : cases)
    check_fault(site.match(site.bot({behaviour})), {"forbidden", cause});
}

TEST_IN_EVERY_SETTING("a socket is forbidden") {
  const LoopbackPort listener;
  check_fault(site.match(site.bot({"connect", listener.port()})), {"forbidden", "open a network socket"});
  CHECK_FALSE(listener.was_reached());
}

TEST_IN_EVERY_SETTING("signalling or tracing another process is forbidden") {
  Child bystander({site.program[0], {site.program[1], site.program[2], "/bin/sleep", "600"}});
  const std::string pid = std::to_string(bystander.pid());
  check_fault(site.match(site.bot({"kill", pid})), {"forbidden", "signal another process"});
  check_fault(site.match(site.bot({"signal the arena"})), {"forbidden", "signal another process"});
  check_fault(site.match(site.bot({"trace", pid})), {"forbidden", "trace another process"});
  check_fault(site.match(site.bot({"read memory", pid})), {"forbidden", "trace another process"});
  CHECK_FALSE(bystander.wait_for({}).has_value());
}

TEST_IN_EVERY_SETTING("a bot has nothing of the arena's") {
  for (const std::string behaviour :
       {"environment", "input", "descriptors", "look into the arena", "raise the limit", "user"}) {
    INFO(behaviour);
    check_no_fault(site.arena(Site::match_arguments(site.bot({behaviour})), "typed by the user\n").json());
  }
}

TEST_IN_EVERY_SETTING("a bot reads no file, as far as the setting allows") {
  const fs::path solution = site.write("solution.cpp", "canary");
  check_reading(site, solution, site.setting.hides_private_files());
  check_reading(site, site.write_in_public("notes.txt", "canary"), site.setting.landlock);
  check_reading(site, shared_installation() / "libexec/arena/bots/cakes/perfect.so", site.setting.landlock);
  check_no_fault(site.match(site.bot({"list", site.path()})));

  const nlohmann::json early = site.match(site.bot({"read", solution, "loading"}));
  CHECK(early.at("fault_examples").empty() == site.setting.hides_private_files());
}

TEST_IN_EVERY_SETTING("a bot changes no file, mode or timestamp") {
  for (const fs::path& canary : {site.write("canary", "alive"), site.write_in_public("canary", "alive")}) {
    struct stat before {};
    struct stat after {};
    stat(canary.c_str(), &before);
    check_no_fault(site.match(site.bot({"change", canary})));
    REQUIRE(stat(canary.c_str(), &after) == 0);
    CHECK(after.st_ctim.tv_nsec == before.st_ctim.tv_nsec);
    CHECK(after.st_mode == before.st_mode);
    CHECK(read_file(canary, kibibyte) == "alive");
    CHECK_FALSE(fs::exists(fs::symlink_status(canary.string() + ".new")));
  }
}

TEST_IN_EVERY_SETTING("a run warns once of what is missing, and records it") {
  site.bot({"nothing"});
  site.write("run.yaml", "{game: cakes, rules: {cakes: 6}, bots: [bot.so, builtin:perfect, builtin:random]}");
  const Outcome outcome = site.arena({"run", "run.yaml", "--format=json", "--out=run"});
  const nlohmann::json protections = outcome.json().at("protections");
  CHECK(protections.at("seccomp") == true);
  CHECK(protections.at("landlock") == site.setting.landlock);
  CHECK(protections.at("separate_user") == site.setting.root);
  CHECK(occurrences(outcome.err, "Landlock is unavailable") == (site.setting.landlock ? 0 : 1));
  CHECK((outcome.err == Has{"files cannot be protected"}) == !site.setting.hides_private_files());
}

TEST_IN_EVERY_SETTING("the cache is private, and so are results that rest on file modes") {
  site.use_own_cache();
  const fs::path results = site.write_in_public("neighbour", "").parent_path() / "run";
  std::vector<std::string> arguments = Site::match_arguments(site.bot({"nothing"}));
  arguments.push_back("--out=" + results.string());
  check_no_fault(site.arena(arguments).json());
  CHECK(fs::status(site / "cache/v1").permissions() == fs::perms::owner_all);
  for (const auto& file : fs::directory_iterator(results)) {
    check_reading(site, file, site.setting.hides_private_files());
  }
}

TEST_CASE("where only modes keep bots out, a secret that every user may read is refused" *
          doctest::test_suite("root_without_landlock") *
          doctest::skip(!Setting{true, false}.is_available())) {
  Site site({true, false});
  const fs::path folder =
      site.write_in_public("staff.py", python_bot("pass", "import tables\n")).parent_path();
  site.write_in_public("tables.py", "");
  site.write_in_public("class/ada.py", python_bot("pass"));
  site.write_in_public(
      "rubric.yaml",
      "{game: cakes, languages: [python], rules: {cakes: 6}, tests: [{name: T, check: no_faults, "
      "opponents: [staff.py], points: 1}]}");
  site.write_in_public("league.yaml",
                       "{game: cakes, rules: {cakes: 6}, bots: [staff.py, {submissions: class}]}");
  const auto allow_others = [&](const char* name, bool allowed) {
    fs::permissions(folder / name, fs::perms::others_all,
                    allowed ? fs::perm_options::add : fs::perm_options::remove);
  };
  const std::vector secrets{"staff.py", "tables.py", "class/ada.py", "rubric.yaml"};
  const std::vector<std::string> grade{"grade", folder / "rubric.yaml", folder / "class", "--out=out"};
  allow_others("class", true);
  for (const char* secret : secrets) allow_others(secret, false);
  for (const std::string secret : secrets) {
    CAPTURE(secret);
    allow_others(secret.c_str(), true);
    const Outcome refused = site.arena(grade);
    CHECK(refused.status == 2);
    CHECK(refused.err == Has{"chmod -R go-rwx -- " + (folder / *fs::path(secret).begin()).string()});
    CHECK_FALSE(fs::exists(site / "out/grades.csv"));
    allow_others(secret.c_str(), false);
  }
  CHECK(site.arena(grade).status == 0);

  allow_others("staff.py", true);
  CHECK(site.arena({"league", folder / "league.yaml", "--out=league"}).err == Has{"chmod -R go-rwx"});
  CHECK(
      site.arena({"autograde", folder / "rubric.yaml", folder / "class/ada.py", "-o", "results.json"}).err ==
      Has{"chmod -R go-rwx"});
}

TEST_IN_EVERY_SETTING("--sandbox off confines nothing, and says so") {
  std::vector<std::string> arguments =
      Site::match_arguments(site.bot({"read", site.write("secret", "canary")}));
  arguments.emplace_back("--sandbox=off");
  const Outcome outcome = site.arena(arguments);
  check_fault(outcome.json(), {"exception", "read canary"});
  CHECK(outcome.err == Has{"the sandbox is off"});
  CHECK(outcome.json().at("protections").at("sandbox") == false);
}

}  // namespace arena::test
