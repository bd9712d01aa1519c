// Which of a bot's compiled files make up the bot, by the symbols that the compiler gave them.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

struct ObjectFile {
  std::string source;
  bool runs_at_loading = false;  // as a global variable's constructor does
  std::set<std::string> strong{}, weak{}, undefined{};

  void read_symbols(std::string_view posix_nm_output);
  bool has_main() const { return strong.contains("main"); }
};

struct Linking {
  std::vector<std::size_t> objects;   // the bot's own first
  bool clashes = false;               // in more than main(), so that the linker must refuse them
  std::vector<std::string> rivals{};  // two versions of one file, either of which would do
};

// The one with ARENA_BOT, all that it needs, and whatever else would run at loading and belongs to no
// program. Without such a one, all of them.
Linking choose_objects(const std::vector<ObjectFile>& objects);

}  // namespace arena
