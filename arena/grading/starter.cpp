#include "grading/starter.hpp"

#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "referee/game_kit.hpp"

namespace arena {

std::optional<std::string> find_starter(const Game& game, const Runtime& runtime) {
  if (game.kit() == nullptr)
    return read_file(installation::starters() / (game.name() + runtime.extension), mebibyte);
  const fs::path own = game.kit()->folder / (std::string("starter") + runtime.extension);
  if (fs::exists(own)) return read_file(own, mebibyte);
  // A plugin needs no Python of its own.
  if (&runtime != &python_runtime) return std::nullopt;
  return text::replaced(read_file(installation::starters() / "plugin.py", mebibyte), "GAME", game.name());
}

}  // namespace arena
