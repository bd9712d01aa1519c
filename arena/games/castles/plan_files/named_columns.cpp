#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "games/castles/plan_files/structure.hpp"

namespace arena::castles {
namespace {

std::string comparable(std::string_view heading) { return text::lower(text::composed(text::trim(heading))); }

// A list's items, or a range's two ends.
std::vector<config::Value> mentions_in(const config::Value& castles) {
  if (!castles.is_map()) return castles.one_or_more();
  castles.allow_keys({"from", "to"});
  return {castles.at("from"), castles.at("to")};
}

}  // namespace

NamedColumns::NamedColumns(const config::Value& columns) : castles(columns) {
  if (!columns.is_map() || columns.find("from") || columns.find("to")) return;
  columns.allow_keys({"castles", "name", "author", "from", "to"});
  castles = columns.find("castles");
  name = columns.find("name");
  author = columns.find("author");
}

const Row* NamedColumns::header_among(std::span<const Row> rows) const {
  std::vector<config::Value> mentions = castles ? mentions_in(*castles) : std::vector<config::Value>();
  if (name) mentions.push_back(*name);
  if (author) mentions.push_back(*author);
  std::set<std::string> headings;
  for (const config::Value& mention : mentions) {
    if (!text::parse_integer(mention.text())) headings.insert(comparable(mention.text()));
  }
  const Row* header = nullptr;
  std::size_t most = 0;
  for (const Row& row : rows) {
    std::set<std::string> found;
    for (const std::string& cell : row.cells) {
      if (headings.contains(comparable(cell))) found.insert(comparable(cell));
    }
    if (found.size() > most) header = &row;
    most = std::max(most, found.size());
  }
  return header;
}

Columns NamedColumns::castle_columns(const Cells& header, std::size_t width, std::size_t castle_count) const {
  Columns columns;
  for (const config::Value& mention : mentions_in(*castles)) {
    const std::size_t column = column_of(mention, header, width);
    if (castles->is_map() && !columns.empty()) {
      while (columns.back() != column)
        columns.push_back(columns.back() < column ? columns.back() + 1 : columns.back() - 1);
    } else {
      if (std::ranges::count(columns, column) > 0)
        mention.fail(fmt::format("column {} is named twice", column + 1));
      columns.push_back(column);
    }
  }
  if (columns.size() == castle_count) return columns;
  castles->fail(fmt::format("this names {}, but the game has {}",
                            text::counted(std::ssize(columns), "column"),
                            text::counted(static_cast<std::int64_t>(castle_count), "castle")));
}

std::size_t NamedColumns::column_of(const config::Value& column, const Cells& header, std::size_t width) {
  const std::string wanted = column.text();
  if (const auto number = text::parse_integer(wanted)) {
    if (*number >= 1 && static_cast<std::size_t>(*number) <= width)
      return static_cast<std::size_t>(*number - 1);
    column.fail(fmt::format("there is no column {}; the file's columns count from 1 to {}", wanted, width));
  }
  const auto fits = [key = comparable(wanted)](const std::string& cell) { return comparable(cell) == key; };
  const auto count = std::ranges::count_if(header, fits);
  if (count == 1) return static_cast<std::size_t>(std::ranges::find_if(header, fits) - header.begin());
  column.fail(fmt::format("{} the heading {}; {}", count == 0 ? "no column has" : "several columns have",
                          text::in_quotes(wanted),
                          count == 0 && !header.empty() ? text::suggestion(wanted, header)
                                                        : "give the column's number, counting from 1"));
}

}  // namespace arena::castles
