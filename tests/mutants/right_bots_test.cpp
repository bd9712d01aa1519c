#include "support/right_bots.hpp"

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;

TEST_CASE_FIXTURE(test::Desk, "twenty right bots get full marks") {
  const std::set<fs::path> bots = test::write_right_bots(*this);
  CHECK(bots.size() == 20);
  for (const fs::path& bot : bots)
    CHECK_MESSAGE(arena({"check", bot}).out == test::Has{"Score: 100/100"}, bot);
}
