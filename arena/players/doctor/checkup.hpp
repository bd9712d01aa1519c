#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/files.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena {

// The outcome of trying one protection.
struct ProbeResult {
  std::string name;
  std::string promise;
  std::optional<bool> holds;  // nothing if it could not be tried
};

struct OptionalLanguage {
  const Runtime* runtime;
  std::string version;  // if a bot in it loads
};

struct Checkup {
  Protections protections;
  fs::path compiler, sdk;  // each empty if none was found
  std::string compiler_version;
  std::vector<OptionalLanguage> languages;
  std::vector<std::string> packages;  // that bots can import
  std::vector<ProbeResult> findings;
  std::vector<std::string> problems;  // why something could not be tried, or does not work
};

// Tries each protection on files, a loopback port and processes of its own. Tries the packages too: those
// that are named, whose lack is a problem, or else the usual ones.
Checkup check_machine(const Protections& protections, const Packages& named);

}  // namespace arena
