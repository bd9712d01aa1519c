#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

using arena::test::Desk;
using nlohmann::json;

TEST_CASE_FIXTURE(Desk, "each rubric is accepted, and a good bot masters it") {
  for (const std::string game : {"othello", "tiles", "trails"}) {
    INFO(game);
    const std::string rubric = arena::test::build_folder() / "share/arena/rubrics" / (game + ".yaml");
    const std::string master = arena::test::source_folder() / "tests/plugins/masters" / (game + ".cpp");
    const json review = arena({"test-rubric", rubric, master, "--format", "json"}).json();
    CHECK(review["mistakes"] == json::array());
  }
}
