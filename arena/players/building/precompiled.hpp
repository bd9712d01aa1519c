#pragma once

#include <future>
#include <mutex>
#include <optional>

#include "players/building/cache.hpp"
#include "players/building/toolchain.hpp"
#include "players/sources/preamble.hpp"

namespace arena {

// The SDK, precompiled by GCC from nothing of any bot's, and the macros that may not have a bearing on it.
struct Precompiled {
  fs::path file;
  std::set<std::string> macros;

  // Links the file into `above`, the folder above a workspace, where a compiler cannot write. Gives the
  // arguments for a compiler in the workspace's sub-folder, or none if there can be no link.
  std::vector<std::string> lend(const fs::path& above) const;
};

// Many threads may share one.
class Precompiler {
 public:
  Precompiler(const Sandbox& sandbox, const Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  void expect_sources(std::size_t count) { sources_expected_ = count; }

  // What these sources can be built on with these flags, if anything. The first to ask gets nothing, and
  // has it made meanwhile unless another is being made. The toolchain must outlive this object.
  std::optional<Precompiled> for_sources(const Toolchain& toolchain, const Sources& sources,
                                         const std::vector<std::string>& flags);

  // Until none is being made.
  void wait();

 private:
  void make(const Toolchain& toolchain, const std::string& text, std::vector<std::string> flags,
            const std::string& name) const;

  const Sandbox& sandbox_;
  const Cache& cache_;
  std::size_t sources_expected_ = 1;
  std::mutex mutex_;
  std::set<std::string> tried_;
  std::future<void> making_;  // last, as it waits for its thread
};

}  // namespace arena
