#pragma once

#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <vector>

#include "building/cache.hpp"
#include "building/compiler.hpp"
#include "rules/fault.hpp"
#include "sources/sources.hpp"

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

 private:
  struct Toolchain {
    fs::path compiler;
    std::vector<SourceFile> sdk;
    std::string identity;
  };

  const Toolchain& toolchain();
  std::string cache_key(const Sources& sources, BuildKind kind);
  Build compile(const Sources& sources, BuildKind kind);
  void prove_compiler_works(bool even_if_it_did_before);

  const Sandbox& sandbox_;
  const Cache& cache_;
  std::mutex mutex_;
  std::shared_mutex compiling_;
  std::optional<Toolchain> toolchain_;
};

}  // namespace arena
