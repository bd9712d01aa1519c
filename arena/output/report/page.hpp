#pragma once

#include <string>

#include "base/system/files.hpp"

namespace arena::page {

// One self-contained HTML page about the run, or the grades, in a folder.
std::string report_html(const fs::path& folder, bool anonymous, int jobs);

}  // namespace arena::page
