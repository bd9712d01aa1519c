#include "bench/benchmarks.hpp"
#include "support/right_bots.hpp"

namespace arena::bench {

void measure_checks() {
  const Stands stands;
  const test::Scratch folder;
  for (const fs::path& bot : test::write_right_bots(folder)) {
    const auto check = [&](const Stand& stand) { return stand.arena({"check", bot}).seconds; };
    std::ranges::for_each(stands, check);
    const std::string name = bot.filename().string();
    Row row{"arena check of " + name, 5};
    if (name.starts_with("cakes")) row.allowed = allowed_for_cakes_checks;
    at_most("  in s", compare(row, stands, check), 5);
  }
}

}  // namespace arena::bench
