#pragma once

#include <future>
#include <mutex>
#include <optional>
#include <set>

#include "players/building/cache.hpp"
#include "players/runtimes/cpp/toolchain.hpp"

namespace arena::cpp {

// Gives the arguments with which a compiler, in the sub-folder of a workspace, reads the SDK before its
// source. It finds the part that all games share, and any precompiled form of that, in the folder `above` the
// workspace, where it cannot write.
std::vector<std::string> sdk_first(const fs::path& above, const std::optional<fs::path>& precompiled);

// Many threads may share one.
class Precompiler {
 public:
  Precompiler(const Sandbox& sandbox, const Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  // The SDK's common part, as GCC has precompiled it for these flags. The first to ask gets nothing, and has
  // it made meanwhile unless another is being made. The toolchain must outlive this object.
  std::optional<fs::path> find(const Toolchain& toolchain, const std::vector<std::string>& flags);

  // Until none is being made.
  void wait();

 private:
  void make(const Toolchain& toolchain, std::vector<std::string> flags, const std::string& name) const;

  const Sandbox& sandbox_;
  const Cache& cache_;
  std::mutex mutex_;
  std::set<std::string> tried_;
  std::future<void> making_;  // last, as it waits for its thread
};

}  // namespace arena::cpp
