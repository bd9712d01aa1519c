#pragma once

#include <string_view>

#include "base/system/files.hpp"

// Where the arena's own files are. All lie beside the running program, so the tree can be moved.
namespace arena::installation {

std::string_view version();

fs::path program();
fs::path root();         // holds bin/, include/, libexec/ and share/
fs::path sdk_headers();  // what follows -I
fs::path private_folder();
fs::path data_folder();

inline fs::path host() { return private_folder() / "arena-host"; }
inline fs::path bundled_bots() { return private_folder() / "bots"; }
inline fs::path kits() { return private_folder() / "kits"; }            // of the games that are compiled in
inline fs::path bundled_games() { return private_folder() / "games"; }  // their libraries
inline fs::path example_games() { return data_folder() / "games"; }     // their folders
inline fs::path python_sdk() { return data_folder() / "python"; }
inline fs::path rubrics() { return data_folder() / "rubrics"; }
inline fs::path manual() { return root() / "share/doc/arena"; }
inline fs::path starters() { return data_folder() / "starters"; }

}  // namespace arena::installation
