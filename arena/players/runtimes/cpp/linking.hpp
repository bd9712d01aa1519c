// Which of a bot's compiled files make up the bot, by the symbols that the compiler gave them.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace arena::cpp {

struct ObjectFile {
  std::string source;
  bool runs_at_loading = false;      // as a global variable's constructor does
  std::set<std::string> includes{};  // base names
  std::set<std::string> strong{}, weak{}, undefined{};

  void read_symbols(std::string_view posix_nm_output);
  bool has_main() const { return strong.contains("main"); }
  bool has_bot() const { return strong.contains("arena_bot"); }
  bool holds(const std::string& other_source) const;
};

using Objects = std::vector<std::size_t>;  // places in a list of them

struct Linking {
  Objects needed;                 // the one with ARENA_BOT first, or all of them if none has it
  bool clashes = false;           // they define something twice, other than main()
  std::vector<Objects> extras{};  // each is a file that runs at loading, with what it needs besides
};

// An extra belongs to no program of its own, and replaces nothing of the bot's.
Linking choose_objects(const std::vector<ObjectFile>& objects);

}  // namespace arena::cpp
