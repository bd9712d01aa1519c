// Finds a bot's language and files. None of them is run here.
#pragma once

#include "players/runtimes/runtime.hpp"

namespace arena {

// The bot in one folder, or in source files and the parts that they bring from their own folders.
// Only a named path may be a link. A path that is missing or unreadable is an InputError.
Sources gather_sources(const std::vector<fs::path>& paths, std::size_t data_limit = largest_data_limit);

// The same choice as for a folder, among files that are already in memory.
Sources choose_sources(std::vector<SourceFile> files);

}  // namespace arena
