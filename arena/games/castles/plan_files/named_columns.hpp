#pragma once

#include <optional>
#include <span>

#include "base/config/value.hpp"
#include "games/castles/plan_files/cells.hpp"

namespace arena::castles {

// Ends each message about a guess that failed.
constexpr const char* columns_advice =
    R"(say where the castles are with "columns" beside "plans", or with --columns, as in {from: 2, to: 11})";

// What the key `columns` says about a plan file. What it leaves out is guessed.
struct NamedColumns {
  NamedColumns() = default;
  explicit NamedColumns(const config::Value& columns);

  // The row that holds most of the headings that were named; null if there are none, or it has none.
  const Row* header_among(std::span<const Row> rows) const;

  // These check what was named against the header, which may be empty, and the rows' width.
  Columns castle_columns(const Cells& header, std::size_t width, std::size_t castle_count) const;
  static std::size_t column_of(const config::Value& column, const Cells& header, std::size_t width);

  std::optional<config::Value> castles, name, author;
};

}  // namespace arena::castles
