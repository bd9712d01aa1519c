#include "bench/benchmarks.hpp"
#include "support/right_bots.hpp"

namespace arena::bench {

void measure_checks() {
  const Stands stands;
  const test::Scratch folder;
  for (const fs::path& bot : test::write_right_bots(folder)) {
    const auto check = [&](const Stand& stand) { return stand.arena({"check", bot}).seconds; };
    std::ranges::for_each(stands, check);
    at_most("  in s", compare({"arena check of " + bot.filename().string(), 5}, stands, check), 5);
  }
}

}  // namespace arena::bench
