#include <doctest/doctest.h>

#include "players/runtimes/gather.hpp"

namespace arena::test {

TEST_CASE("a C++ file's parts are what it includes of the bot's own, in either kind of brackets") {
  const Outline outline =
      outline_of({"bot.cpp", "#include <vector>\n#include <player.hpp>\n#include \"lib/table.h\"\n"});
  CHECK(outline.parts == std::set<std::string>{"lib/table.h", "player.hpp"});
}

TEST_CASE("the limits count only the files in the bot's language") {
  std::vector<SourceFile> files{{"bot.py", "class Player:\n  def move(self, cakes, last): return 1\n"}};
  while (files.size() < source_count_limit + 2) files.push_back({std::to_string(files.size()) + ".h", ""});
  CHECK(choose_sources(files).units == std::vector<std::string>{"bot.py"});
}

}  // namespace arena::test
