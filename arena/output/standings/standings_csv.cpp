#include <fmt/core.h>

#include <charconv>

#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "output/standings/standings.hpp"

namespace arena {
namespace {

void append_number(std::string& csv, std::int64_t number, char after) {
  std::array<char, 24> digits{};
  char* end = std::to_chars(digits.begin(), digits.end() - 1, number).ptr;
  *end++ = after;
  csv.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void append_csv_row(std::string& csv, const Standing& standing, const Entrant& entrant, bool gauntlet) {
  const Tally& tally = standing.tally;
  append_number(csv, standing.rank, ',');
  csv.append(text::csv_cell(entrant.name)) += ',';
  csv.append(text::csv_cell(entrant.author)) += ',';
  for (const std::int64_t count : {tally.wins, tally.losses, tally.ties}) append_number(csv, count, ',');
  append_number(csv, tally.half_points() / 2, '.');
  append_number(csv, tally.ties % 2 * 5, ',');
  append_number(csv, standing.faulty_games(), ',');
  const std::optional<Rating>& rating = standing.rating;
  csv += rating ? fmt::format("{:.1f},{:.1f},{:.1f},", tenths(rating->elo), tenths(rating->low),
                              tenths(rating->high))
                : ",,,";
  for (const int soldiers : entrant.plan) append_number(csv, soldiers, ' ');
  if (!entrant.plan.empty()) csv.pop_back();
  if (gauntlet) csv += fmt::format(",{},{},{:.4f}", entrant.challenger, tally.games(), standing.share());
  csv += '\n';
}

}  // namespace

void print_standings_csv(const StandingsView& view) {
  // No column for the record: a spreadsheet would take 2-1-0 for a date.
  console::print("rank,name,author,wins,losses,ties,score,faults,rating,rating_low,rating_high,allocations");
  console::print(view.tournament.is_gauntlet() ? ",challenger,games,share\n" : "\n");
  print_rows(view.results.standings.size(), view.jobs, [&](std::size_t index, std::string& csv) {
    const Standing& standing = view.results.standings[index];
    append_csv_row(csv, standing, view.tournament.entrants[standing.entrant], view.tournament.is_gauntlet());
  });
}

}  // namespace arena
