// The Python that runs bots, and that tells what their files hold.
#pragma once

#include <set>

#include "base/system/child.hpp"
#include "players/sources/outline.hpp"
#include "referee/limits.hpp"

namespace arena::python {

struct Interpreter {
  Invocation command;  // of host/python/main.py, without that script's own arguments
  std::string version;
  std::set<fs::path> places;  // that it may read once it is confined
  std::string absence;        // why there is none
  fs::path newer_runtime{};   // a folder with a C++ library that its packages need in place of the system's
};

// With these packages ready for its bots. A lack of it, or of one of them, is a MachineError.
const Interpreter& interpreter(const Packages& packages = {});

// Debian's package for one of them.
std::string debian_package_of(const std::string& package);

// A Player must be able to be a bot, unlike an enumeration of that name.
// Nothing of the file is run. Where it has a syntax error, or there is no Python to ask, it has no imports,
// and a Player if it seems to. Many threads may call this.
Outline outline(const std::string& bytes);

}  // namespace arena::python
