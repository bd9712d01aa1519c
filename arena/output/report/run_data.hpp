#pragma once

#include <string>

#include "base/system/files.hpp"

namespace arena::page {

// All that the page shows of the run in a folder, as the JSON that web/data.d.ts describes.
std::string run_json(const fs::path& folder, bool anonymous, int jobs);

}  // namespace arena::page
