#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "players/sources/outline.hpp"

namespace arena::cpp {

struct Include {
  std::string spelling;  // what stands between the quotes or angle brackets
  std::size_t offset;    // of the opening one
  bool quoted;
  bool is_certain = true;  // false for the value of a macro that only another file could include
};

// Comments, strings and `#if 0` blocks do not count. No other #if is followed, so `defined` serves only where
// no compiler can be asked yet.
struct Scan : Outline {
  std::vector<Include> includes;
};

Scan scan_of(std::string_view code);

}  // namespace arena::cpp
