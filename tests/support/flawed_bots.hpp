#pragma once

#include <string>

#include "support/folders.hpp"

namespace arena::test {

// The source of tests/fixtures/flawed_GAME.cpp with one of its flaws, or "none".
inline std::string flawed_bot(const std::string& game, const std::string& flaw) {
  return "#define FLAW " + flaw + '\n' +
         read_file(source_folder() / "tests/fixtures" / ("flawed_" + game + ".cpp"), mebibyte);
}

}  // namespace arena::test
