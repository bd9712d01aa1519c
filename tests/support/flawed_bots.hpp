#pragma once

#include <string>

#include "base/text/words.hpp"
#include "support/folders.hpp"

namespace arena::test {

inline std::string fixture(const std::string& name) {
  return read_file(source_folder() / "tests/fixtures" / name, mebibyte);
}

// The source of tests/fixtures/flawed_GAME.cpp with one of its flaws, or "none".
inline std::string flawed_bot(const std::string& game, const std::string& flaw) {
  const std::string base =
      game == "castles" ? text::replaced(fixture("right/castles_guesses.cpp"), "ARENA_BOT(Guesses)", "") : "";
  return "#define FLAW " + flaw + '\n' + base + fixture("flawed_" + game + ".cpp");
}

}  // namespace arena::test
