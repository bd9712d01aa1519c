#pragma once

#include <memory>
#include <optional>
#include <string>

#include "players/building/cache.hpp"
#include "players/building/compiler.hpp"
#include "players/sources/sources.hpp"
#include "referee/fault.hpp"

namespace arena {

enum class BuildKind { optimised, debug, sanitized, game };

struct Build {
  fs::path file;               // in the cache; empty after a fault
  std::optional<Fault> fault;  // a build_error
  std::string warnings;
};

// Turns one runtime's sources into files that its host can load, once each. Many threads may share one.
class Builder {
 public:
  virtual ~Builder() = default;

  // Of the compiler or interpreter. Having none is a MachineError.
  virtual std::string version() = 0;

  // Where the machine or the compiler is at fault rather than the sources, throws a MachineError.
  virtual Build build(const Sources& sources, BuildKind kind) = 0;

  // A bot that is known to be right, to tell a source's failure from the machine's. If even it does not
  // build, throws a MachineError.
  virtual fs::path build_sound_bot(bool afresh) = 0;

  // For where a failed build is kept as a result: the toolchain may have broken since an earlier command
  // built the sound bot, so the next failure builds it again.
  virtual void distrust_earlier_proof() {}
};

std::unique_ptr<Builder> make_cpp_builder(const Sandbox& sandbox, const Cache& cache);

}  // namespace arena
