#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <vector>

#include "players/building/cache.hpp"
#include "players/building/compiler.hpp"
#include "players/sources/sources.hpp"
#include "referee/fault.hpp"

namespace arena {

enum class BuildKind { optimised, debug, sanitized };

struct Build {
  fs::path library;            // in the cache; empty after a fault
  std::optional<Fault> fault;  // a build_error
  std::string warnings;
};

// Turns sources into libraries, once each. Many threads may share one.
class Builder {
 public:
  Builder(const Sandbox& sandbox, const Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  // Where the machine or the compiler is at fault rather than the sources, throws a MachineError.
  Build build(const Sources& sources, BuildKind kind = BuildKind::optimised);

  // A bot that is known to be right, to tell a source's failure from the machine's. If even it does not
  // build, throws a MachineError.
  fs::path sound_library(bool afresh = false);

  // For where a failed build is kept as a result: the toolchain may have broken since an earlier command
  // built the sound bot, so the next failure builds it again.
  void distrust_earlier_proof() { proof_is_due_ = true; }

 private:
  struct Toolchain {
    fs::path compiler;
    std::vector<SourceFile> sdk;
    std::string identity;
  };

  const Toolchain& toolchain();
  std::string cache_key(const Sources& sources, BuildKind kind);
  Build compile(const Sources& sources, BuildKind kind);

  const Sandbox& sandbox_;
  const Cache& cache_;
  std::atomic<bool> proof_is_due_{false};
  std::mutex mutex_;
  std::shared_mutex compiling_;
  std::optional<Toolchain> toolchain_;
};

}  // namespace arena
