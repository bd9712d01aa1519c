// The Python that runs bots, and that tells what their files hold.
#pragma once

#include <set>

#include "base/system/child.hpp"
#include "base/text/json.hpp"

namespace arena {

struct Interpreter {
  Invocation command;  // of host/python/main.py, without that script's own arguments
  std::string version;
  std::set<fs::path> folders;
  std::string absence;  // why there is none
};

// Having none is a MachineError.
const Interpreter& python_interpreter();

// A file, as that script takes one.
Json for_python(const std::string& bytes);

struct PythonOutline {
  bool has_player = false;        // that could be a bot, unlike an enumeration of that name
  std::set<std::string> imports;  // the top-level names
};

// Nothing of the file is run. Where it has a syntax error, or there is no Python to ask, it has no imports,
// and a Player if it seems to. Many threads may call this.
PythonOutline python_outline_of(const std::string& bytes);

}  // namespace arena
