#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

// A desk with copies of the games in tests/plugins/games.
struct GameDesk : Desk {
  GameDesk() { fs::copy(source_folder() / "tests/plugins/games", path(), fs::copy_options::recursive); }
};

// A bot with this body for move(position), and any other members.
inline std::string plugin_bot(const std::string& game, const std::string& space, const std::string& body,
                              const std::string& members = "") {
  return fmt::format(
      "#include <map>\n#include \"{}.hpp\"\nusing namespace {};\nstruct Bot : Player {{\n{}\n"
      "  Position::Move move(const Position& position) override {{\n    {}\n  }}\n}};\nARENA_BOT(Bot)\n",
      game, space, members, body);
}

}  // namespace arena::test
