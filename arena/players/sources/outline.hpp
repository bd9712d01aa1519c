#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

struct Include {
  std::string spelling;  // what stands between the quotes or angle brackets
  std::size_t offset;    // of the opening one
  bool quoted;
  bool is_certain = true;  // false for the value of a macro that only another file could include
};

// What a C++ file shows without being compiled. Comments, strings and `#if 0` blocks do not count.
struct Outline {
  std::vector<Include> includes;
  bool declares_bot = false;
  // The functions that other files can see, as "::solve" or "Table::at". No #if but `#if 0` is followed, so
  // these serve only where no compiler can be asked yet.
  std::set<std::string> defined;

  bool repeats(const Outline& other) const;  // in any function but main()
  bool may_have_main() const { return defined.contains("::main"); }
};

Outline outline_of(std::string_view code);

}  // namespace arena
