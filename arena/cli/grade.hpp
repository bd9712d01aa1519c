#pragma once

#include "base/system/files.hpp"
#include "cli/command.hpp"

namespace arena::cli {

// For `arena merge`: grades the class as the first of these shards was told to, with the results of them all.
int merge_gradings(const Arguments& arguments, const std::vector<fs::path>& folders);

}  // namespace arena::cli
