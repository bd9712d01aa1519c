#pragma once

#include <arena/castles.hpp>
#include <span>

#include "games/castles/plan_files/cells.hpp"

namespace arena::castles {

// Whether most of the rows have a number there.
bool holds_numbers(std::span<const Row> rows, std::size_t column);

// The column of each castle, by the header (which may be empty) or else by which columns add up to the
// soldiers. A wrong number of castles or any doubt is an InputError that begins with `place`.
Columns find_castle_columns(const Cells& header, std::span<const Row> rows, const castles::Battle& rules,
                            const std::string& place);

}  // namespace arena::castles
