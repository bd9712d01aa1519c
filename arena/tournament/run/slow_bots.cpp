#include "tournament/run/slow_bots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/terminal/console.hpp"

namespace arena {

SlowBotWatch::SlowBotWatch(const Tournament& tournament, const TimeLedger& ledger)
    : tournament_(tournament), ledger_(ledger) {
  // Whoever has set a limit has chosen how long to wait.
  if (tournament.limits.pairing || ledger.has_budget()) return;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    if (tournament.entrants[id].entry) bots_.push_back(id);
  }
}

void SlowBotWatch::look() {
  Duration all{};
  std::int64_t playing = 0;
  for (const std::size_t id : bots_) {
    all += ledger_.used(id);
    playing += ledger_.used(id) > Duration{} ? 1 : 0;
  }
  // Long enough to be felt, a good part of the run, and well above what the others take.
  const auto slow =
      std::max<Duration>({std::chrono::seconds(2), (std::chrono::steady_clock::now() - began_) / 4,
                          playing < 2 ? Duration{} : all * 4 / 3 / playing});
  for (const std::size_t id : bots_) {
    if (ledger_.used(id) < slow || !named_.insert(id).second) continue;
    console::warn(fmt::format(
        "{} has taken {} so far, {}% of all the bots' time. To bound that, set `limits: {{pairing: 5s}}`, or "
        "`budget` in a class_rank test.",
        tournament_.entrants[id].name, text::rough_duration(ledger_.used(id)),
        std::min<std::int64_t>(100, 100 * ledger_.used(id) / all)));
  }
}

}  // namespace arena
