#pragma once

#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

// A desk with copies of the bots in tests/python/bots.
struct PythonDesk : Desk {
  PythonDesk() { fs::copy(source_folder() / "tests/python/bots", path()); }
};

}  // namespace arena::test
