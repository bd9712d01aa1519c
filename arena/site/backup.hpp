#pragma once

#include "base/system/files.hpp"

namespace arena::site {

// Makes or updates a copy of a site, which may be running, and gives the number of uploads that it has. The
// copy is itself a site's folder, without what the site can make again.
std::size_t back_up(const fs::path& site, const fs::path& copy);

}  // namespace arena::site
