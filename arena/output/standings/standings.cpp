#include "output/standings/standings.hpp"

#include <algorithm>
#include <cmath>

#include "base/system/parallel.hpp"
#include "base/terminal/console.hpp"
#include "tournament/ratings/ratings.hpp"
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

void print_rows(std::size_t count, int jobs, const std::function<void(std::size_t, std::string&)>& append) {
  constexpr std::size_t block = 8192;
  std::vector<std::string> texts(static_cast<std::size_t>(std::min(jobs, 8)));
  for (std::size_t done = 0; done < count; done += block * texts.size()) {
    const std::size_t blocks = std::min(texts.size(), (count - done + block - 1) / block);
    parallel_for(blocks, jobs, [&](std::size_t part) {
      std::string text = std::move(texts[part]);  // neighbours in `texts` share a cache line
      const std::size_t first = done + part * block;
      for (std::size_t index = first; index < std::min(count, first + block); ++index) append(index, text);
      texts[part] = std::move(text);
    });
    for (std::string& text : texts) {
      console::print(text);
      text.clear();
    }
  }
}

double tenths(double rating) { return std::round(rating * 10) / 10 + 0.0; }

void print_standings(const StandingsView& view, Format format) {
  switch (format) {
    case Format::table: return console::print(standings_table(view));
    case Format::json: return print_standings_json(view);
    case Format::csv: return print_standings_csv(view);
  }
}

}  // namespace arena
