// A runtime is all that the arena knows of a bot's language: how its sources are recognised and built, which
// program hosts it, and what the sandbox allows it. A new one is a file here, and a line in `runtimes`.
#pragma once

#include <array>
#include <memory>

#include "base/system/child.hpp"
#include "players/building/builder.hpp"
#include "referee/game_kit.hpp"

namespace arena {

struct Runtime {
  // Whether the file or folder holds source in this language.
  bool (*recognises)(const fs::path& path);
  Sources (*gather)(const std::vector<fs::path>& paths);
  std::unique_ptr<Builder> (*make_builder)(const Sandbox& sandbox, const Cache& cache);

  // A program that speaks host/protocol.hpp, once `serve` or `direct FILE` is added to its arguments.
  Invocation (*host)();
  BotPolicy policy;
};

extern const Runtime cpp_runtime;

// The first that recognises a bot runs it. C++ takes any folder, so it comes last.
inline constexpr std::array runtimes{&cpp_runtime};

// A built bot: all that it takes to start one.
struct Program {
  fs::path file;  // in the cache, so that it cannot change during a run
  const Runtime* runtime = &cpp_runtime;
  const HouseBot* house_bot = nullptr;  // in place of both
};

}  // namespace arena
