#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "support/flawed_bots.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;

TEST_CASE_FIXTURE(test::Desk, "twenty right bots get full marks") {
  fs::copy(test::source_folder() / "tests/fixtures/right", path());
  fs::copy(test::source_folder() / "bots/cakes/perfect.cpp", path() / "cakes_perfect.cpp");
  fs::copy(test::source_folder() / "bots/rpg/optimal.cpp", path() / "rpg_optimal.cpp");
  fs::copy(test::source_folder() / "tests/python/bots/perfect.py", path() / "cakes_perfect.py");
  fs::copy(test::source_folder() / "tests/python/bots/optimal.py", path() / "rpg_optimal.py");
  write("rpg_names.cpp", test::flawed_bot("rpg", "none"));
  for (const std::string quirk : {"randomised", "unrepeatable", "leaky"})
    write("cakes_" + quirk + ".cpp", test::flawed_bot("cakes", quirk));

  std::vector<fs::path> bots{fs::directory_iterator(path()), {}};
  std::ranges::sort(bots);
  CHECK(bots.size() == 20);
  fmt::print("\n{:<26}{}\n", "Right bot", "Seconds for `arena check`, once it is built");
  for (const fs::path& bot : bots) {
    CHECK_MESSAGE(arena({"check", bot}).out == test::Has{"Score: 100/100"}, bot);
    const auto start = std::chrono::steady_clock::now();
    CHECK(arena({"check", bot}).status == 0);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    fmt::print("{:<26}{:.1f}\n", bot.filename().string(), time.count());
  }
}
