#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "players/building/cache.hpp"
#include "players/sandbox/sandbox.hpp"

namespace arena {

constexpr std::size_t compiler_memory_limit = 1536 * mebibyte;
constexpr std::size_t compiler_output_limit = 4 * mebibyte;

// Of processor time, for so many source files.
constexpr int most_compiler_seconds = 120;
constexpr int compiler_seconds(std::size_t units) {
  return std::min(most_compiler_seconds, 17 + 3 * static_cast<int>(units));
}

// $ARENA_CXX, or else the first of g++, c++ and clang++. Having none is a MachineError.
fs::path find_compiler();

// All the variables that it runs with.
std::vector<std::string> compiler_environment(const fs::path& compiler);

// Changes with whatever, besides its own file, decides which programs, libraries and headers it uses.
std::string compiler_surroundings(const fs::path& compiler);

// The first line of its --version.
std::string compiler_version(const fs::path& compiler);

// Its nm, or else the system's. Having none is a MachineError.
fs::path find_symbol_lister(const fs::path& compiler);

bool is_clang(const fs::path& compiler);

// The variables that give a bot's process the standard library of a compiler that is newer than the system's.
std::vector<std::string> standard_library_environment();

struct CompilerRun {
  bool succeeded = false;
  bool was_killed = false;   // by a signal that the arena did not send
  std::string limit_passed;  // why it was stopped, if it was
  std::string messages;      // the beginning of what it printed
  double seconds = 0;        // of processor time
};

constexpr std::size_t kept_messages_size = 16 * kibibyte;

// A limit of processor time, which several runs may share.
struct CompilerTime {
  int seconds = 0;
  double spent = 0;
};

// Runs the compiler, confined to `workspace`, in its subfolder `folder`. `environment` is added to its own.
CompilerRun run_compiler(const Sandbox& sandbox, const fs::path& compiler, std::vector<std::string> arguments,
                         const fs::path& workspace, const fs::path& folder, CompilerTime time,
                         const fs::path& also_readable = {}, std::size_t kept_size = kept_messages_size,
                         std::vector<std::string> environment = {});

// The rest reads a failed compilation: whose fault it was, and what to show of it.

// A source can make the compiler print any words, so these are only reasons to look closer.
bool hints_at_shortage(const std::string& messages);
bool hints_at_a_limit(const std::string& messages);

// Throws a MachineError if the compiler met a full disk, or a limit of the machine's below the arena's own.
void rule_out_the_machine(const CompilerRun& run, const fs::path& workspace);

std::string build_failure(const CompilerRun& run);

// From the first error on, with a little of what leads to it: warnings before it would push it out of sight.
std::string first_errors(const std::string& messages);

}  // namespace arena
