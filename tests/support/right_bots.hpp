#pragma once

#include <set>

#include "support/flawed_bots.hpp"

namespace arena::test {

// Puts twenty different bots that deserve full marks into an empty folder, and gives their files.
inline std::set<fs::path> write_right_bots(const Scratch& folder) {
  fs::copy(source_folder() / "tests/fixtures/right", folder.path());
  fs::copy(source_folder() / "bots/cakes/perfect.cpp", folder / "cakes_perfect.cpp");
  fs::copy(source_folder() / "bots/rpg/optimal.cpp", folder / "rpg_optimal.cpp");
  fs::copy(source_folder() / "tests/python/bots/perfect.py", folder / "cakes_perfect.py");
  fs::copy(source_folder() / "tests/python/bots/optimal.py", folder / "rpg_optimal.py");
  folder.write("rpg_names.cpp", flawed_bot("rpg", "none"));
  for (const std::string quirk : {"randomised", "unrepeatable", "leaky"})
    folder.write("cakes_" + quirk + ".cpp", flawed_bot("cakes", quirk));
  return {fs::directory_iterator(folder.path()), {}};
}

}  // namespace arena::test
