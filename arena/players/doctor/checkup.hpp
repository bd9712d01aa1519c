#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/files.hpp"
#include "players/sandbox/protections.hpp"

namespace arena {

// The outcome of trying one protection.
struct ProbeResult {
  std::string name;
  std::string promise;
  std::optional<bool> holds;  // nothing if it could not be tried
};

struct Checkup {
  Protections protections;
  fs::path compiler, sdk;  // each empty if none was found
  std::string compiler_version;
  std::string python;  // its version, if a Python bot loads
  std::vector<ProbeResult> findings;
  std::vector<std::string> problems;  // why something could not be tried, or does not work
};

// Tries each protection on files, a loopback port and processes of its own.
Checkup check_machine(const Protections& protections);

}  // namespace arena
