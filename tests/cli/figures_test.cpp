#include <nlohmann/json.hpp>

#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(Desk, "a game with several openings has no one value") {
  const nlohmann::json solved = shell("arena solve takeaway --rules 'cakes: [5, 12]' --format json").json();
  CHECK(solved["openings"].size() == 2);
  for (const char* key : {"value", "best_moves"}) CHECK(solved.at(key).is_null());
}

TEST_CASE_FIXTURE(Desk, "entrants that no games link get no ratings") {
  const nlohmann::json results =
      run("{game: castles, format: swiss, swiss_rounds: 1, bots: [builtin:uniform, builtin:random, "
          "builtin:majority, builtin:proportional]}");
  for (const nlohmann::json& row : results["standings"]) CHECK(row.at("rating").is_null());
  CHECK(shell("arena run tournament.yaml").out == Has{"There are no ratings"});
}

TEST_CASE_FIXTURE(
    Desk, "resuming plays a bundled bot again when it has changed, but not when it was only rebuilt") {
  Golden golden("resuming");
  write("tournament.yaml", "{game: cakes, seed: 1, bots: [builtin:modest, builtin:random]}");
  const std::string resume = "copy/bin/arena run tournament.yaml --out run --resume";
  const std::string bots = "copy/libexec/arena/bots/cakes/";
  shell(R"sh(root=$(dirname "$(realpath "$(command -v arena)")")/..
    mkdir copy; cp -r "$root"/{bin,libexec,include,share} copy; )sh" +
        resume);
  golden.add("rebuilt", shell("echo other bytes >> " + bots + "modest.so; " + resume).err);
  golden.add("changed", shell("cp " + bots + "perfect.so " + bots + "modest.so; " + resume).err);
}

}  // namespace arena::test
