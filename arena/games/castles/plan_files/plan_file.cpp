#include "games/castles/plan_files/plan_file.hpp"

#include <algorithm>
#include <cmath>

#include "base/system/errors.hpp"
#include "base/text/csv.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "games/castles/game.hpp"
#include "games/castles/plan_files/structure.hpp"

namespace arena::castles {
namespace {

std::string joined_cells(const Cells& cells, const Columns& columns) {
  std::string all;
  for (const std::size_t column : columns) all.append(all.empty() ? "" : " ").append(cell_at(cells, column));
  return std::string(text::trim(all));
}

// The usual cell, a few digits and nothing else, needs none of the care that others do.
bool read_plain_count(const std::string& cell, int& count) {
  if (cell.empty() || cell.size() > 9) return false;
  count = 0;
  for (const char digit : cell) {
    if (digit < '0' || digit > '9') return false;
    count = count * 10 + (digit - '0');
  }
  return true;
}

// Holds back the first rows until they show the structure, then takes each row as it comes.
class PlanReader {
 public:
  PlanReader(std::string file, char delimiter, const castles::Battle& rules, NamedColumns named)
      : file_(std::move(file)), delimiter_(delimiter), rules_(rules), named_(std::move(named)) {}

  void add(const Cells& cells, std::int64_t line) {
    if (used_width(cells) == 0) return;
    if (structure_known()) return take(cells, line);
    sample_.push_back({cells, line});
    sampled_cells_ += cells.size();
    if (sample_.size() == 1000 || sampled_cells_ > 100'000) take_sample();
  }

  PlanFile finish() {
    if (!structure_known()) take_sample();
    if (read_.plans.empty()) {
      const RejectedRow& first = read_.rejected.at(0);
      refuse(first.line, "no row is a legal plan; this one " + first.reason +
                             ". The castles were read from " + describe_columns(structure_.castles) +
                             (named_.castles ? "" : std::string("; if that is wrong, ") + columns_advice));
    }
    return std::move(read_);
  }

 private:
  bool structure_known() const { return !structure_.castles.empty(); }

  [[noreturn]] void refuse(std::int64_t line, const std::string& cause) const {
    throw InputError(file_ + ':' + std::to_string(line) + ": " + cause);
  }

  void take_sample() {
    structure_ = find_structure(sample_, rules_, named_, file_);
    for (const Row& row : std::span(sample_).subspan(structure_.first_row)) take(row.cells, row.line);
  }

  void take(const Cells& cells, std::int64_t line) {
    if (read_.plans.size() + read_.rejected.size() >= entrant_limit) {
      refuse(line, "a plan file may have at most " + text::counted(entrant_limit, "row"));
    }
    Plan plan(structure_.castles.size());
    std::string reason = fill(plan, cells, Mark::decimal);
    if (reason.empty() || (rules_.soldiers >= 1000 && fill(plan, cells, Mark::thousands).empty())) {
      read_.plans.push_back({std::move(plan), joined_cells(cells, structure_.name),
                             joined_cells(cells, structure_.author), line});
    } else {
      if (count_numbers(cells) == 0) refuse_other_header(cells, line);
      read_.rejected.push_back({file_, line, std::move(reason)});
    }
    report_swallowed_rows(cells, line);
  }

  // Two stray quotes make one well-formed cell of all the rows between them.
  void report_swallowed_rows(const Cells& cells, std::int64_t line) {
    for (const std::string& cell : cells) {
      if (std::ranges::none_of(cell, [](char letter) { return letter == '\n' || letter == '\r'; })) continue;
      Plan plan(structure_.castles.size());
      for (text::CsvReader inner(cell, delimiter_); inner.next();) {
        if (inner.cells().size() != cells.size() || !fill(plan, inner.cells(), Mark::decimal).empty())
          continue;
        read_.rejected.push_back({file_, line + inner.line() - 1,
                                  "lies inside the quotes that open on line " + std::to_string(line)});
      }
      line += std::ssize(text::lines(cell + '.')) - 1;
    }
  }

  // Files that were joined end to end may differ in their columns.
  void refuse_other_header(const Cells& cells, std::int64_t line) const {
    const Series series = castle_series(cells);
    const auto ordered = series.in_order();
    if (series.says_castle && ordered && ordered->size() > 2 && *ordered != structure_.castles) {
      refuse(line, "a second header puts the castles in other columns; give each table a file of its own");
    }
  }

  // Gives the reason why the row is no legal plan, if there is one.
  std::string fill(Plan& plan, const Cells& cells, Mark mark) const {
    if (cells.size() > structure_.width && used_width(cells) > structure_.width) {
      std::size_t surplus = 0;
      while (number_in(cell_at(cells, structure_.after_castles + surplus))) ++surplus;
      if (surplus > 0) return wrong_length(plan.size() + surplus, plan.size());
    }
    for (std::size_t castle = 0; castle < plan.size(); ++castle) {
      const std::size_t column = structure_.castles[castle];
      if (column < cells.size() && read_plain_count(cells[column], plan[castle])) continue;
      const auto number = number_in(cell_at(cells, column), mark);
      if (!number || std::abs(*number) > INT32_MAX || *number != static_cast<int>(*number))
        return unreadable(cells, castle);
      plan[castle] = static_cast<int>(*number);
    }
    return why_illegal(rules_, plan);
  }

  std::string unreadable(const Cells& cells, std::size_t castle) const {
    const std::string_view cell = cell_at(cells, structure_.castles[castle]);
    const std::string which = "castle " + std::to_string(castle + 1);
    if (const auto number = number_in(cell)) {
      return "sends " + text::printable(cell) + " soldiers to " + which +
             (*number == std::floor(*number) ? "" : ", which is not a whole number");
    }
    if (!cell.empty()) return "has " + text::in_quotes(cell) + " for " + which + ", which is not a number";
    if (used_width(cells) > structure_.castles[castle]) return "has no number for " + which;
    const auto given = std::ranges::count_if(
        structure_.castles, [&](std::size_t column) { return !cell_at(cells, column).empty(); });
    return wrong_length(given, structure_.castles.size());
  }

  std::string file_;
  char delimiter_;
  const castles::Battle& rules_;
  NamedColumns named_;
  std::vector<Row> sample_;
  std::size_t sampled_cells_ = 0;
  Structure structure_;
  PlanFile read_;
};

std::string read_plan_text(const fs::path& path) {
  const std::string bytes = read_file(path, plan_file_limit);
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(path.string() + ": is a workbook or an archive; save the plans as CSV");
  }
  return text::decode_exactly(bytes, path.string());
}

}  // namespace

PlanFile read_plan_file(const fs::path& path, const castles::Battle& rules,
                        const std::optional<config::Value>& columns) {
  const std::string content = read_plan_text(path);
  const char delimiter = text::guess_delimiter(content);
  PlanReader reader(path.string(), delimiter, rules, columns ? NamedColumns(*columns) : NamedColumns());
  try {
    for (text::CsvReader row(content, delimiter); row.next();) reader.add(row.cells(), row.line());
  } catch (const text::RowTooWide& error) {
    throw InputError(path.string() + ": " + error.what());
  }
  return reader.finish();
}

}  // namespace arena::castles
