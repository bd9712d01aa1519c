// A game in Python runs in trusted processes of its own, one for each thread that calls it. So the workers do
// not share an interpreter's lock, and a game that hangs or dies takes nothing with it.
#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "plugins/code.hpp"

namespace arena::plugin {

// What importing a game shows. Files are named from its folder, and a folder that it listed ends in a slash.
struct PythonFacts {
  std::string name, header;
  Json types;
  std::vector<std::string> functions;
  std::vector<std::string> imported_files;  // that it reads as it is imported
  std::vector<std::string> files;           // those, all that it lists, and those of its default openings
  std::vector<std::string> public_files;    // that importing NAME.py alone reads
  std::set<std::string> packages;
};
PythonFacts describe_python_game(const fs::path& folder, const std::string& label);

// Of the folder's game.py.
std::string source_without_checks(const fs::path& folder, const PythonFacts& facts, const std::string& label);

// It keeps the folder. If a `log` is named, it gets a line for each file that the game reads once it is
// imported.
std::unique_ptr<GameCode> python_code(std::shared_ptr<const fs::path> folder, PythonFacts facts,
                                      const fs::path& log = {});

}  // namespace arena::plugin
