// A runtime is all that the arena knows of a bot's language: how its sources are built, which
// program hosts it, and what the sandbox allows it. A new one is a file here, and a line in `runtimes`;
// players/sources/ must also learn to find its files.
#pragma once

#include <array>
#include <memory>

#include "base/system/child.hpp"
#include "players/building/source_map.hpp"
#include "referee/game.hpp"

namespace arena {

struct Runtime {
  const char* key;   // in a rubric's `languages`, and for --language
  const char* name;  // for people
  const char* extension;
  const char* while_loading;  // what a bot does then, for the words of a fault

  bool (*owns)(const fs::path& unit);
  // Adds what a bot needs of its game, which is null while it is unknown.
  Sources (*with_game)(Sources sources, const Game* game);
  std::unique_ptr<Builder> (*make_builder)(const Sandbox& sandbox, const Cache& cache);

  // A program that speaks host/protocol.hpp, once `serve` or `direct FILE` is added to its arguments.
  Invocation (*host)();
  BotPolicy policy;
};

extern const Runtime cpp_runtime;

extern const Runtime python_runtime;

// The first that owns a bot's main file runs it. C++ takes any, so it comes last.
inline constexpr std::array runtimes{&python_runtime, &cpp_runtime};

const Runtime& runtime_of(const Sources& sources);
const Runtime& read_runtime(const config::Value& language);

// A built bot: all that it takes to start one.
struct Program {
  fs::path file;  // in the cache, so that it cannot change during a run
  const Runtime* runtime = &cpp_runtime;
  const HouseBot* house_bot = nullptr;      // in place of both
  std::shared_ptr<SourceMap> source_map{};  // for a C++ bot that was built from source
  int slowdown = 1;                         // how many times its usual time a build with checks gets
};

}  // namespace arena
