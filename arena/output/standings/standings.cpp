#include "output/standings/standings.hpp"

#include <cmath>

#include "base/terminal/console.hpp"
#include "tournament/ratings/significance.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {

Comparison compare_two(const Database& database, const Tournament& tournament) {
  Comparison comparison;
  for_each_pairing(database, tournament, [&](const PairingResult& result) {
    const double weight =
        static_cast<double>(result.evidence) / static_cast<double>(tournament.games_per_pairing());
    const auto& [first, second] = result.tallies;
    comparison = {
        p_value(static_cast<double>(first.wins) * weight, static_cast<double>(second.wins) * weight),
        result.evidence};
    if (first.wins != second.wins)
      comparison.leader = result.pairing.entrants[first.wins > second.wins ? 0 : 1];
  });
  return comparison;
}

double tenths(double rating) { return std::round(rating * 10) / 10 + 0.0; }

void print_standings(const StandingsView& view, Format format) {
  switch (format) {
    case Format::table: return console::print(standings_table(view) + fault_accounts(view));
    case Format::json: return print_standings_json(view);
    case Format::csv: return print_standings_csv(view);
  }
}

}  // namespace arena
