#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "games/castles/plan_files/structure.hpp"

namespace arena::castles {
namespace {

[[noreturn]] void refuse_columns(const std::string& place, const std::string& cause) {
  throw InputError(fmt::format("{}: {}. Check the file and the rules, or {}", place, cause, columns_advice));
}

std::string against_game(std::size_t found, const castles::Battle& rules) {
  return fmt::format("for {}, but the game has {}", text::counted(static_cast<std::int64_t>(found), "castle"),
                     text::grouped(std::ssize(rules.values)));
}

template <class Fits>
std::size_t count_numbers_in(std::span<const Row> rows, std::size_t column, Fits fits) {
  return std::count_if(rows.begin(), rows.end(), [&](const Row& row) {
    const auto number = number_in(cell_at(row.cells, column));
    return number && fits(*number);
  });
}

// The columns of numbers, less those that cannot be castles.
Columns candidate_columns(const Cells& header, std::span<const Row> rows, const castles::Battle& rules) {
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.cells.size());
  Columns usual;
  Columns occasional;
  for (std::size_t column = 0; column < width; ++column) {
    if (meaning_of(cell_at(header, column)) != Heading::unknown) continue;
    if (holds_numbers(rows, column)) usual.push_back(column);
    if (count_numbers_in(rows, column, [](double) { return true; }) > 0) occasional.push_back(column);
  }
  const std::size_t castle_count = rules.values.size();
  Columns columns = usual.size() < castle_count && occasional.size() >= castle_count ? occasional : usual;
  Columns modest = columns;
  std::erase_if(modest, [&](std::size_t column) {
    return count_numbers_in(rows, column, [&](double number) { return number <= rules.soldiers; }) == 0;
  });
  return modest.size() >= castle_count ? modest : columns;
}

// Neighbours among the candidate columns, and how many rows add up to the soldiers there.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t fits = 0;

  std::size_t size() const { return end - begin; }
  bool covers(const Stretch& part) const { return begin <= part.begin && part.end <= end; }
};

// From 0. A cell that no plan may hold counts as too many soldiers, so that no stretch with it adds up.
std::vector<double> running_sums(const Cells& cells, const Columns& columns, Mark mark, int soldiers) {
  std::vector<double> sums{0};
  for (const std::size_t column : columns) {
    const double number = number_in(cell_at(cells, column), mark).value_or(-1);
    const bool allowed = number >= 0 && number <= soldiers && number == std::floor(number);
    sums.push_back(sums.back() + (allowed ? number : soldiers + 1.0));
  }
  return sums;
}

// Those as long as the castles, and those of any length that leave out a few columns at the ends.
std::vector<Stretch> measure_stretches(const Columns& columns, std::span<const Row> rows,
                                       const castles::Battle& rules) {
  constexpr std::size_t most_left_out = 8;
  const std::size_t castle_count = rules.values.size();
  std::vector<Stretch> stretches;
  for (std::size_t begin = 0; begin < columns.size(); ++begin) {
    if (begin + castle_count <= columns.size()) stretches.push_back({begin, begin + castle_count});
    if (begin > most_left_out) continue;
    for (std::size_t end = columns.size(); end > begin && end + most_left_out >= columns.size(); --end) {
      if (end - begin != castle_count) stretches.push_back({begin, end});
    }
  }
  for (const Row& row : rows) {
    std::vector<bool> fitted(stretches.size());
    for (const Mark mark : {Mark::decimal, Mark::thousands}) {
      const std::vector<double> sums = running_sums(row.cells, columns, mark, rules.soldiers);
      for (std::size_t i = 0; i < stretches.size(); ++i) {
        if (sums[stretches[i].end] - sums[stretches[i].begin] == rules.soldiers) fitted[i] = true;
      }
    }
    for (std::size_t i = 0; i < stretches.size(); ++i) stretches[i].fits += fitted[i] ? 1 : 0;
  }
  return stretches;
}

// The stretch that fits most rows, and the longest of those.
template <class Allowed>
Stretch best_stretch(const std::vector<Stretch>& stretches, Allowed allowed) {
  Stretch best;
  for (const Stretch& stretch : stretches) {
    if (allowed(stretch) && std::pair(stretch.fits, stretch.size()) > std::pair(best.fits, best.size()))
      best = stretch;
  }
  return best;
}

// Tells of a cell among or beside the columns that has digits, but is no number, as "[10" or "10%" is.
std::string spoiled_cell(const Cells& cells, const Columns& columns) {
  for (std::size_t column = std::max<std::size_t>(columns.front(), 1) - 1; column <= columns.back() + 1;
       ++column) {
    const std::string_view cell = cell_at(cells, column);
    if (cell.find_first_of("0123456789") != std::string_view::npos && !number_in(cell))
      return fmt::format("; {} in column {} is not a number", text::in_quotes(cell), column + 1);
  }
  return "";
}

// What was seen in a file whose plans do not fit the rules. `rival` adds up better than the castles would.
std::string describe_misfit(const Columns& columns, const Stretch& rival, std::span<const Row> rows,
                            const castles::Battle& rules) {
  std::string failure =
      fmt::format("found no plans for {} and {}", text::counted(std::ssize(rules.values), "castle"),
                  text::counted(rules.soldiers, "soldier"));
  if (columns.empty()) return failure;
  const Row& row = rows[rows.size() / 2];
  const std::string spoiled = columns.size() < rules.values.size() ? spoiled_cell(row.cells, columns) : "";
  // An id and a total may stand beside the castles. A shorter stretch that adds up may do so by chance.
  if (spoiled.empty() && 2 * rival.fits > rows.size() && rival.size() + 2 >= columns.size()) {
    const auto fitting = std::span(columns).subspan(rival.begin, rival.size());
    return fmt::format("the plans seem to be {}: {} add up to the soldiers in {} of {}",
                       against_game(rival.size(), rules), describe_columns({fitting.begin(), fitting.end()}),
                       text::grouped(static_cast<std::int64_t>(rival.fits)),
                       text::counted(std::ssize(rows), "row"));
  }
  double sum = 0;
  std::int64_t count = 0;
  for (const std::size_t column : columns) {
    const auto number = number_in(cell_at(row.cells, column));
    sum += number.value_or(0);
    count += number ? 1 : 0;
  }
  return fmt::format("{}: line {} has {} in {}, with the sum {:.12g}{}", failure, row.line,
                     text::counted(count, "number"), describe_columns(columns), sum, spoiled);
}

Columns columns_that_add_up(const Columns& columns, std::span<const Row> rows, const castles::Battle& rules,
                            const std::string& place) {
  const std::size_t castle_count = rules.values.size();
  const std::vector<Stretch> stretches = measure_stretches(columns, rows, rules);
  const Stretch best =
      best_stretch(stretches, [&](const Stretch& one) { return one.size() == castle_count; });
  const bool convincing = 3 * best.fits >= rows.size();

  // A column of totals adds up on its own, so it is no rival.
  const Stretch rival = best_stretch(stretches, [&](const Stretch& one) {
    if (one.size() == castle_count) return false;
    if (one.size() > castle_count) return !convincing || one.covers(best);
    return one.size() > 1 &&
           (best.fits == 0 || (best.fits == 1 && one.fits > 2 && one.size() + 1 == castle_count));
  });
  const bool only_illegal = best.fits == 0 && columns.size() == castle_count && rival.fits < 2;
  const bool outdone = rival.fits > 0 && rival.fits >= best.fits && !only_illegal;
  if (!outdone && columns.size() == castle_count) return columns;
  if (outdone || best.fits == 0) refuse_columns(place, describe_misfit(columns, rival, rows, rules));

  const auto equals_best = [&](const Stretch& one) {
    return one.size() == castle_count && one.fits == best.fits;
  };
  if (!convincing || std::count_if(stretches.begin(), stretches.end(), equals_best) > 1) {
    refuse_columns(place, "cannot tell which of " + text::grouped(std::ssize(columns)) +
                              " columns of numbers are the " +
                              text::counted(std::ssize(rules.values), "castle"));
  }
  const auto chosen = std::span(columns).subspan(best.begin, castle_count);
  return {chosen.begin(), chosen.end()};
}

}  // namespace

bool holds_numbers(std::span<const Row> rows, std::size_t column) {
  return 2 * count_numbers_in(rows, column, [](double) { return true; }) > rows.size();
}

Columns find_castle_columns(const Cells& header, std::span<const Row> rows, const castles::Battle& rules,
                            const std::string& place) {
  const Series series = castle_series(header);
  const std::optional<Columns> ordered = series.in_order();
  const bool complete = series.columns.size() == rules.values.size();
  const bool gives_values = std::ranges::equal(series.numbers, rules.values);
  if (series.says_castle && (series.columns.size() > 1 || complete)) {
    if (ordered && complete) return *ordered;
    if (gives_values) return series.columns;
    // A short series may lack only headings that are mistyped or worded differently. The sums will tell.
    const bool goes_on =
        cell_at(header, series.columns.back() + 1).ends_with(std::to_string(series.columns.size() + 1));
    if (ordered && ordered->size() > rules.values.size())
      refuse_columns(place,
                     "the plans are " + against_game(ordered->size(), rules) + " (going by the header)");
    if (ordered && !goes_on)
      refuse_columns(place, "the header has numbered headings " + against_game(ordered->size(), rules));
    if (series.columns.size() >= rules.values.size() || !std::ranges::is_sorted(series.numbers))
      refuse_columns(place, "the header skips or repeats a castle's number");
  }
  const auto numeric = [&](std::size_t column) { return holds_numbers(rows, column); };
  if (complete && std::ranges::all_of(series.columns, numeric)) {
    if (gives_values) return series.columns;
    if (ordered) return *ordered;
  }
  return columns_that_add_up(candidate_columns(header, rows, rules), rows, rules, place);
}

}  // namespace arena::castles
