#pragma once

#include "base/system/files.hpp"
#include "players/sources/includes.hpp"

namespace arena {

// The innermost folder that holds all the files.
fs::path common_folder(const std::vector<fs::path>& absolute_files);

// Supplies the named files, and the headers at or beneath their folders. Those folders may hold other
// people's work, so nothing is searched for: a header is taken only from where the #include points.
FileSupply supply_beside(const fs::path& root, const std::vector<std::string>& named,
                         std::vector<std::string>& notes);

}  // namespace arena
