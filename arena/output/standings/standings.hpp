#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/text/format.hpp"
#include "base/text/json.hpp"
#include "tournament/run/sequential_match.hpp"
#include "tournament/store/results.hpp"

// The results of `run`, `match` and `merge` on standard output: a table with an account of each fault, JSON
// or CSV.
namespace arena {

// Whether the difference between the two entrants of a match is more than chance.
struct Comparison {
  std::optional<double> p_value;  // none for a match that ends when it is decided
  std::int64_t evidence = 0;
  std::optional<std::size_t> leader;  // an entrant
  std::optional<MatchDecision> decision{};

  bool is_significant() const { return p_value && *p_value < 0.05; }
};
Comparison compare_two(const Database& database, const Tournament& tournament);

// A number that only some tournaments have, for every format. It may be null.
struct ExtraColumn {
  std::string key, title;  // without a title, the table does not show it
  std::function<Json(const Standing&)> value;
};

struct StandingsView {
  const Database& database;
  const Tournament& tournament;
  const Results& results;
  fs::path folder;  // empty if the run is not kept
  int jobs = 1;
  std::optional<Comparison> comparison{};
  std::optional<int> edition{};
  std::vector<ExtraColumn> extras{};  // print_standings adds those of the format
  Output output{};                    // and sets this
};

void print_standings(StandingsView view, const Output& output);

// Prints rows as they are made, by up to the view's `jobs` threads, since a field may have a million.
// `append(index, text)` adds one row to the text.
void print_rows(const StandingsView& view, std::size_t count,
                const std::function<void(std::size_t, std::string&)>& append);

// The rating and the two ends of its interval, each to one decimal, or none where it has no valid value.
std::array<std::optional<double>, 3> rating_figures(const Tournament& tournament, const Standing& standing);

// The same for its mean points, to millionths.
std::array<std::optional<double>, 3> points_figures(const Tournament& tournament, const Standing& standing);

// How the rounds went: for people, and as a list of lists of bouts.
std::string rounds_account(const StandingsView& view);
Json rounds_json(const StandingsView& view);
std::vector<ExtraColumn> columns_of_format(const Tournament& tournament);

// Whether the difference in a match is more than chance, in words.
std::string comparison_account(const StandingsView& view);
std::string times_account(const StandingsView& view);  // of its two bots

std::string standings_table(const StandingsView& view);
void print_standings_json(const StandingsView& view);

}  // namespace arena
