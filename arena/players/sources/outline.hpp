#pragma once

#include <algorithm>
#include <set>
#include <string>

namespace arena {

// Whether two files define the same thing. Each may have a main() of its own.
inline bool define_alike(const std::set<std::string>& some, const std::set<std::string>& others) {
  return std::ranges::any_of(
      some, [&](const std::string& name) { return name != "main" && others.contains(name); });
}

// What a file shows without being built, in any language.
struct Outline {
  bool declares_bot = false;
  std::set<std::string> parts{};     // the files that it includes or imports, as it spells them
  std::set<std::string> packages{};  // the folders that it may import by name
  std::set<std::string> defined{};   // the functions that would clash with another file's, as "Table::at"
};

}  // namespace arena
