#pragma once

#include <string>
#include <vector>

#include "players/sandbox/sandbox.hpp"
#include "players/sources/sources.hpp"

namespace arena::cpp {

// Writes the files, all with one date. For `#pragma once`, GCC takes two equal files for one only if their
// dates agree, and the clock must not decide a verdict.
void write_for_compiler(const fs::path& folder, const std::vector<SourceFile>& files);

// What C++ bots are built with.
struct Toolchain {
  // Having no compiler or no SDK is a MachineError.
  explicit Toolchain(const Protections& protections);

  // Into the workspace's folder "sdk".
  void copy_sdk(const fs::path& workspace) const;

  fs::path compiler;
  std::vector<SourceFile> sdk;
  std::string identity;  // changes with either, and with the protections
};

}  // namespace arena::cpp
