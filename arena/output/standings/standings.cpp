#include "output/standings/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"

namespace arena {
namespace {

void append_number(std::string& csv, std::int64_t number, char after) {
  std::array<char, 24> digits{};
  char* end = std::to_chars(digits.begin(), digits.end() - 1, number).ptr;
  *end++ = after;
  csv.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void append_csv_row(std::string& csv, const Standing& standing, const StandingsView& view) {
  const Entrant& entrant = view.tournament.entrants[standing.entrant];
  const Tally& tally = standing.tally;
  if (entrant.is_benchmark) {
    csv += ',';
  } else {
    append_number(csv, standing.rank, ',');
  }
  csv.append(text::csv_cell(entrant.name)) += ',';
  csv.append(text::csv_cell(entrant.author)) += ',';
  for (const std::int64_t count : {tally.wins, tally.losses, tally.ties}) append_number(csv, count, ',');
  append_number(csv, standing.half_points / 2, '.');
  append_number(csv, standing.half_points % 2 * 5, ',');
  append_number(csv, standing.faulty_games(), ',');
  for (const std::optional<double> figure : rating_figures(view.tournament, standing))
    csv += figure ? fmt::format("{:.1f},", *figure) : ",";
  for (const int soldiers : entrant.plan) append_number(csv, soldiers, ' ');
  if (!entrant.plan.empty()) csv.pop_back();
  if (view.tournament.is_gauntlet())
    csv += fmt::format(",{},{},{:.4f}", entrant.challenger, tally.games(), standing.share());
  for (const ExtraColumn& column : view.extras) {
    const Json value = column.value(standing);
    csv += ',' + (value.is_null() ? "" : value.dump());
  }
  if (view.edition) csv += ',' + std::to_string(*view.edition);
  csv += '\n';
}

// Rank order jumps about in memory. So this fetches the entrant 8 rows ahead, and what an entrant points to 4
// rows ahead. Without always_inline, GCC drops the call as having no effect.
[[gnu::always_inline]] inline void prefetch_entrants_after(std::size_t index, const StandingsView& view) {
  const std::vector<Standing>& standings = view.results.standings;
  if (index + 8 >= standings.size()) return;
  const Entrant& later = view.tournament.entrants[standings[index + 8].entrant];
  __builtin_prefetch(&later.name);
  __builtin_prefetch(&later.plan);
  __builtin_prefetch(&later.is_benchmark);
  const Entrant& sooner = view.tournament.entrants[standings[index + 4].entrant];
  __builtin_prefetch(sooner.name.data());
  __builtin_prefetch(sooner.plan.data());
}

void print_standings_csv(const StandingsView& view) {
  // No column for the record: a spreadsheet would take 2-1-0 for a date.
  view.output.write(
      "rank,name,author,wins,losses,ties,score,faults,rating,rating_low,rating_high,allocations");
  view.output.write(view.tournament.is_gauntlet() ? ",challenger,games,share" : "");
  for (const ExtraColumn& column : view.extras) view.output.write(',' + column.key);
  view.output.write(view.edition ? ",edition\n" : "\n");
  print_rows(view, view.results.standings.size(), [&](std::size_t index, std::string& csv) {
    prefetch_entrants_after(index, view);
    append_csv_row(csv, view.results.standings[index], view);
  });
}

}  // namespace

void print_rows(const StandingsView& view, std::size_t count,
                const std::function<void(std::size_t, std::string&)>& append) {
  constexpr std::size_t block = 8192;
  std::vector<std::string> texts(static_cast<std::size_t>(std::min(view.jobs, 8)));
  for (std::size_t done = 0; done < count; done += block * texts.size()) {
    const std::size_t blocks = std::min(texts.size(), (count - done + block - 1) / block);
    parallel_for(blocks, view.jobs, [&](std::size_t part) {
      std::string text = std::move(texts[part]);  // neighbours in `texts` share a cache line
      const std::size_t first = done + part * block;
      for (std::size_t index = first; index < std::min(count, first + block); ++index) append(index, text);
      texts[part] = std::move(text);
    });
    for (std::string& text : texts) {
      view.output.write(text);
      text.clear();
    }
  }
}

std::array<std::optional<double>, 3> rating_figures(const Tournament& tournament, const Standing& standing) {
  const auto tenths = [](double rating) { return std::round(rating * 10) / 10 + 0.0; };  // never "-0.0"
  if (!standing.rating) return {};
  if (tournament.ends_when_decided) return {tenths(standing.rating->elo)};
  return {tenths(standing.rating->elo), tenths(standing.rating->low), tenths(standing.rating->high)};
}

std::array<std::optional<double>, 3> points_figures(const Tournament& tournament, const Standing& standing) {
  const auto rounded = [](double points) { return std::round(points * 1e6) / 1e6 + 0.0; };
  if (!standing.points) return {};
  const auto& [mean, interval] = *standing.points;
  if (tournament.ends_when_decided || !interval) return {rounded(mean)};
  const double low = std::max(interval->first, tournament.game->traits().worst_score);
  return {rounded(mean), rounded(low), rounded(interval->second)};
}

void print_standings(StandingsView view, const Output& output) {
  view.output = output;
  const std::vector<ExtraColumn> of_format = columns_of_format(view.tournament);
  view.extras.insert(view.extras.begin(), of_format.begin(), of_format.end());
  switch (output.format) {
    case Format::table: return view.output.write(standings_table(view));
    case Format::json: return print_standings_json(view);
    case Format::csv: return print_standings_csv(view);
  }
}

}  // namespace arena
