#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "players/building/cache.hpp"
#include "players/building/compiler.hpp"
#include "players/sources/sources.hpp"
#include "referee/fault.hpp"
#include "referee/limits.hpp"

namespace arena {

enum class BuildKind {
  optimised,
  checked,            // stops at undefined behaviour, within the sandbox
  checked_optimised,  // finds a little less, for a bot that cannot do without the optimiser
  debug,
  sanitized,
  game,
  game_without_checks  // for students
};

// In the order in which to try them.
constexpr std::array checked_kinds{BuildKind::checked, BuildKind::checked_optimised};
constexpr bool has_checks(BuildKind kind) { return kind == checked_kinds[0] || kind == checked_kinds[1]; }

// Where a library says that its sources lie, unless it is for a debugger.
constexpr auto nominal_source_folder = "/bot";

struct Build {
  fs::path file;               // in the cache; empty after a fault
  std::optional<Fault> fault;  // a build_error
  std::string warnings;
  std::vector<std::string> notes{};           // on the files that were left out
  std::shared_ptr<const BotFolder> folder{};  // of the files that it reads as it runs, if any
};

// Turns one runtime's sources into files that its host can load, once each. Many threads may share one.
class Builder {
 public:
  virtual ~Builder() = default;

  // Of the compiler or interpreter, and of any packages that it takes. A lack of one is a MachineError.
  virtual std::string version(const Packages& packages) = 0;

  // Where the machine or the compiler is at fault rather than the sources, throws a MachineError.
  virtual Build build(const Sources& sources, BuildKind kind) = 0;

  // A bot that is known to be right, to tell a source's failure from the machine's. If even it does not
  // build, throws a MachineError.
  virtual Build build_sound_bot(bool afresh) = 0;

  // For where a failed build is kept as a result: the toolchain may have broken since an earlier command
  // built the sound bot, so the next failure builds it again.
  virtual void distrust_earlier_proof() {}
};

}  // namespace arena
