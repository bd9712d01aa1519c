#pragma once

#include <arena/game_abi.h>

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "base/system/files.hpp"
#include "base/text/json.hpp"

namespace arena::plugin {

// A game's functions, as <arena/game_abi.h> describes them, in whatever language. Many threads may call them.
class GameCode {
 public:
  using Function = std::function<void(const arena_game_host&, std::span<const arena_message>)>;

  virtual ~GameCode() = default;

  virtual std::string name() const = 0;
  virtual Json types() const = 0;
  virtual Function find(const char* function) const = 0;  // empty if it has none
  virtual bool runs_in_the_arena() const = 0;             // so that it needs guard.hpp
  virtual int slowness() const = 0;                       // of a call, roughly, beside one in C++
};

// A library, loaded for good. `label` is what messages call the game. Null if it has no descriptor.
std::unique_ptr<GameCode> load_compiled_code(const fs::path& file, const std::string& label);

}  // namespace arena::plugin
