#include <set>

#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

using ProbeNames = std::set<std::string>;

ProbeNames probes_that_give(const nlohmann::json& report, const nlohmann::json& verdict) {
  ProbeNames names;
  for (const nlohmann::json& probe : report.at("probes")) {
    if (probe.at("holds") == verdict) names.insert(probe.at("name").get<std::string>());
  }
  return names;
}

}  // namespace

TEST_IN_EVERY_SETTING("the doctor finds just what the setting lacks") {
  const Outcome outcome = site.arena({"doctor", "--format=json"});
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  INFO(outcome.out);
  const nlohmann::json report = outcome.json();
  ProbeNames lacking;
  if (!site.setting.landlock) lacking.insert({"public_files", "compiler_public_files"});
  if (!site.setting.hides_private_files()) lacking.insert({"private_files", "compiler_private_files"});
  CHECK(probes_that_give(report, false) == lacking);
  CHECK(probes_that_give(report, true).size() == 16 - lacking.size());
  CHECK(report.at("sdk") == fs::canonical(shared_installation() / "include").string());
  CHECK(fs::exists(report.at("compiler").get<std::string>()));
  CHECK(outcome.err.empty() == site.setting.landlock);
}

TEST_IN_ONE_SETTING("the doctor's probes get through when the sandbox is off") {
  const nlohmann::json report = site.arena({"doctor", "--format=json", "--sandbox=off"}).json();
  INFO(report.dump());
  CHECK(probes_that_give(report, true) ==
        ProbeNames{"environment", "memory_limit", "time_limit", "sleep_limit", "fair_clock", "building"});
}

TEST_IN_ONE_SETTING("the doctor reports a missing compiler, and still tries the rest") {
  site.environment.emplace_back("ARENA_CXX=no-such-compiler");
  const Outcome table = site.arena({"doctor"});
  CHECK(table.status == 0);
  CHECK(table.out == Has{"Compiler: not found"});
  CHECK(table.out == Has{"not tried  The compiler cannot read your private files"});
  CHECK(table.err == Has{"no-such-compiler"});
  const std::string csv = site.arena({"doctor", "--format=csv"}).out;
  for (const char* row : {"name,holds,description\n", "\nnetwork,true,", "\nbuilding,false,",
                          "\ncompiler_public_files,,", "\nsdk,true,/"}) {
    CHECK(csv == Has{row});
  }
}

}  // namespace arena::test
