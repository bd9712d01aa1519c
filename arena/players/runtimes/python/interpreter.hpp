// The Python that runs bots, and that tells what their files hold.
#pragma once

#include <set>

#include "base/system/child.hpp"
#include "base/text/json.hpp"
#include "players/sources/outline.hpp"

namespace arena::python {

struct Interpreter {
  Invocation command;  // of host/python/main.py, without that script's own arguments
  std::string version;
  std::set<fs::path> folders;
  std::string absence;  // why there is none
};

// Having none is a MachineError.
const Interpreter& interpreter();

// A file, as that script takes one.
Json for_python(const std::string& bytes);

// A Player must be able to be a bot, unlike an enumeration of that name.
// Nothing of the file is run. Where it has a syntax error, or there is no Python to ask, it has no imports,
// and a Player if it seems to. Many threads may call this.
Outline outline(const std::string& bytes);

}  // namespace arena::python
