#pragma once

#include <arena/castles.hpp>

#include "base/config/value.hpp"
#include "base/system/files.hpp"
#include "referee/plans.hpp"

// Reads plans from a spreadsheet's CSV. The first rows show its structure: the header, and which columns hold
// the castles, the name and the author. Each row is then a plan, or is rejected with a reason.
namespace arena::castles {

constexpr std::size_t plan_file_limit = 512 * mebibyte;

// One plan a row, as docs/reference/plans.md describes. Rows that are not legal plans are listed as rejected.
// A file for another number of castles, an ambiguous one and one with no legal plan are InputErrors.
PlanFile read_plan_file(const fs::path& path, const castles::Battle& rules,
                        const std::optional<config::Value>& columns = {});

}  // namespace arena::castles
