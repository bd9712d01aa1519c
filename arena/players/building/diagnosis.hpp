#pragma once

#include <string>

#include "players/building/compiler.hpp"

// Reads a failed compilation: whose fault it was, and what to show of it.
namespace arena {

// A source can make the compiler print any words, so these are only reasons to look closer.
bool hints_at_shortage(const std::string& messages);
bool hints_at_a_limit(const std::string& messages);

// Throws a MachineError if the compiler met a full disk, or a limit of the machine's below the arena's own.
void rule_out_the_machine(const CompilerRun& run, const fs::path& workspace);

std::string build_failure(const CompilerRun& run);

// From the first error on, with a little of what leads to it: warnings before it would push it out of sight.
std::string first_errors(const std::string& messages);

}  // namespace arena
