#include "games/castles/plan_files/structure.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"

namespace arena::castles {
namespace {

// How many numbers a typical row of numbers has.
std::size_t typical_numbers(std::span<const Row> rows) {
  std::vector<std::size_t> counts;
  for (const Row& row : rows) {
    if (const std::size_t count = count_numbers(row.cells)) counts.push_back(count);
  }
  std::ranges::sort(counts);
  return counts.empty() ? 0 : counts[counts.size() / 2];
}

bool has_known_heading(const Cells& cells) {
  return std::ranges::any_of(cells,
                             [](const std::string& cell) { return meaning_of(cell) != Heading::unknown; });
}

// 1, 2, 3 and so on, or the castles' values, where that is no legal plan.
bool is_header_of_numbers(const Cells& cells, const castles::Battle& rules) {
  const Series series = castle_series(cells);
  const std::size_t numbers = count_numbers(cells);
  const auto is_bare = [&](std::size_t column) {
    const auto number = text::parse_integer(cell_at(cells, column));
    return number && *number >= 0 && *number <= INT32_MAX;
  };
  if (series.columns.size() != numbers || !std::ranges::all_of(series.columns, is_bare)) return false;
  if (!series.in_order() && !std::ranges::equal(series.numbers, rules.values)) return false;
  if (std::accumulate(series.numbers.begin(), series.numbers.end(), std::int64_t{0}) == rules.soldiers)
    return false;
  return numbers >= rules.values.size() && (numbers == count_filled(cells) || has_known_heading(cells));
}

// Whether a row above the plans is a failed plan, which must be reported, and not a title.
bool is_attempt(const Cells& cells, std::size_t castle_count) {
  const std::size_t numbers = count_numbers(cells);
  if (numbers >= 2 || numbers == count_filled(cells)) return true;
  const std::string all = text::joined(cells, " ");
  if (all.size() >= 2 * castle_count - 1 &&
      all.find_first_not_of("0123456789 \t,;|[]\"") == std::string::npos)
    return true;
  // Headings differ from each other, but "ten,ten,ten" does not.
  return count_filled(cells) > 2 && 2 * std::set(cells.begin(), cells.end()).size() <= count_filled(cells);
}

struct Top {
  const Row* header = nullptr;
  std::size_t first_row = 0;
};

Top find_top(std::span<const Row> rows, std::size_t typical, const castles::Battle& rules) {
  std::size_t first_full = 0;
  while (2 * count_numbers(rows[first_full].cells) <= typical) ++first_full;
  const auto merit = [](const Cells& cells) {
    const Series series = castle_series(cells);
    return std::pair(series.says_castle ? series.columns.size() : 0, count_filled(cells));
  };
  const std::size_t castle_count = rules.values.size();
  Top top;
  for (std::size_t i = 0; i < first_full; ++i) {
    const Cells& cells = rows[i].cells;
    const bool wide = cells.size() >= std::min(typical, castle_count) &&
                      count_filled(cells) >= std::min<std::size_t>(2, typical);
    if (!wide || (is_attempt(cells, castle_count) && !has_known_heading(cells))) continue;
    if (top.header == nullptr || merit(cells) >= merit(top.header->cells)) top = {&rows[i], i + 1};
  }
  if ((top.header == nullptr || count_filled(top.header->cells) < castle_count) &&
      is_header_of_numbers(rows[first_full].cells, rules)) {
    return {&rows[first_full], first_full + 1};
  }
  if (top.header != nullptr) return top;
  while (top.first_row < first_full && !is_attempt(rows[top.first_row].cells, castle_count)) ++top.first_row;
  return top;
}

void name_by_header(const Cells& header, Structure& structure) {
  const auto headed = [&](Heading meaning) -> Columns {
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (meaning_of(header[column]) == meaning && std::ranges::count(structure.castles, column) == 0)
        return {column};
    }
    return {};
  };
  structure.name = headed(Heading::plan_name);
  structure.author = headed(Heading::author);
  if (structure.author.empty()) {
    structure.author = headed(Heading::given_name);
    for (const std::size_t column : headed(Heading::family_name)) structure.author.push_back(column);
  }
  // Beside "Plan name", a plain "Name" is the person's.
  if (structure.name.empty()) {
    structure.name = headed(Heading::name);
  } else if (structure.author.empty()) {
    structure.author = headed(Heading::name);
  }
  if (structure.name.empty()) structure.name = structure.author;
}

// The only column of words. After the castles it might be comments, so there it must read as names do.
Columns lone_name_column(std::span<const Row> rows, const Columns& castle_columns) {
  const auto is_words = [](std::string_view cell) {
    return cell.find_first_not_of("0123456789 +-.,:/TZAPMUCG") != std::string_view::npos ||
           (!cell.empty() && (cell[0] < '0' || cell[0] > '9') && !number_in(cell));
  };
  std::set<std::size_t> worded;
  std::vector<const Row*> plans;
  for (const Row& row : rows) {
    if (!std::ranges::all_of(castle_columns,
                             [&](auto column) { return number_in(cell_at(row.cells, column)).has_value(); }))
      continue;
    plans.push_back(&row);
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (is_words(cell_at(row.cells, column)) && !number_in(cell_at(row.cells, column)))
        worded.insert(column);
    }
  }
  if (worded.size() != 1) return {};
  const std::size_t column = *worded.begin();
  if (column < castle_columns.front()) return {column};
  std::set<std::string_view> names;
  for (const Row* row : plans) {
    const std::string_view name = cell_at(row->cells, column);
    if (name.empty() || name.size() > 40 || text::lines(name).size() > 1 || !names.insert(name).second)
      return {};
  }
  return {column};
}

std::size_t expected_width(const Cells& header, std::span<const Row> rows, std::size_t after_castles) {
  if (holds_numbers(rows, after_castles) && (header.empty() || header.size() > after_castles))
    return SIZE_MAX;
  const bool commented = std::ranges::any_of(rows, [&](const Row& row) {
    const std::string_view cell = cell_at(row.cells, after_castles);
    return !cell.empty() && !number_in(cell);
  });
  return std::max(used_width(header), after_castles + (commented ? 1 : 0));
}

}  // namespace

Structure find_structure(std::span<const Row> rows, const castles::Battle& rules, const NamedColumns& named,
                         const std::string& file) {
  const std::size_t typical = typical_numbers(rows);
  if (typical == 0) {
    throw InputError(file +
                     ": holds no plans that can be read, as no cell is a number; write one plan a row, with "
                     "commas, semicolons or tabs between its " +
                     text::counted(std::ssize(rules.values), "number"));
  }
  const Row* const named_header = named.header_among(rows);
  const Top top = named_header == nullptr
                      ? find_top(rows, typical, rules)
                      : Top{named_header, static_cast<std::size_t>(named_header - rows.data()) + 1};
  const Cells header = top.header == nullptr ? Cells() : top.header->cells;
  std::vector<Row> body;
  for (const Row& row : rows.subspan(top.first_row)) {
    if (2 * count_numbers(row.cells) > typical) body.push_back(row);
  }
  const std::int64_t line = top.header == nullptr ? body.front().line : top.header->line;
  if (body.empty())
    throw InputError(file + ": holds no plans below line " + std::to_string(line) +
                     ", which was read as its header");
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.cells.size());

  Structure structure;
  structure.first_row = top.first_row;
  structure.castles = named.castles
                          ? named.castle_columns(header, width, rules.values.size())
                          : find_castle_columns(header, body, rules, file + ':' + std::to_string(line));
  structure.after_castles = std::ranges::max(structure.castles) + 1;
  if (!named.castles) structure.width = expected_width(header, body, structure.after_castles);
  if (header.empty()) {
    structure.name = lone_name_column(body, structure.castles);
  } else {
    name_by_header(header, structure);
  }
  if (named.author) {
    const Columns guessed =
        std::exchange(structure.author, {NamedColumns::column_of(*named.author, header, width)});
    if (structure.name.empty() || structure.name == guessed) structure.name = structure.author;
  }
  if (named.name) structure.name = {NamedColumns::column_of(*named.name, header, width)};
  return structure;
}

}  // namespace arena::castles
