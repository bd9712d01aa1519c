#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/text/format.hpp"
#include "tournament/store/results.hpp"

// The results of `run`, `match` and `merge` on standard output: a table with an account of each fault, JSON
// or CSV.
namespace arena {

// Whether the difference between the two entrants of a match is more than chance.
struct Comparison {
  double p_value = 1;
  std::int64_t evidence = 0;
  std::optional<std::size_t> leader;  // an entrant

  bool is_significant() const { return p_value < 0.05; }
};
Comparison compare_two(const Database& database, const Tournament& tournament);

struct StandingsView {
  const Database& database;
  const Tournament& tournament;
  const Results& results;
  fs::path folder;  // empty if the run is not kept
  int jobs = 1;
  std::optional<Comparison> comparison{};
};

void print_standings(const StandingsView& view, Format format);

// Prints rows as they are made, by up to `jobs` threads, since a field may have a million. `append(index,
// text)` adds one row to the text.
void print_rows(std::size_t count, int jobs, const std::function<void(std::size_t, std::string&)>& append);

// A rating to one decimal, and never "-0.0".
double tenths(double rating);

std::string standings_table(const StandingsView& view);
void print_standings_json(const StandingsView& view);

}  // namespace arena
