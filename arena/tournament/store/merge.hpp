#pragma once

#include <vector>

#include "base/system/files.hpp"

namespace arena {

// Joins all the finished shards of one run, in any order, into an ordinary run in `out`.
// Missing, repeated, unfinished and foreign shards are refused by name, and then nothing is written.
void merge_shards(const std::vector<fs::path>& folders, const fs::path& out);

}  // namespace arena
