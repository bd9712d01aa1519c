#pragma once

#include "players/sources/sources.hpp"

namespace arena::league {

// Whether two bots differ only in their comments and spacing, and in the names of the files that nothing
// refers to by name. Canvas gives another name to each second upload.
bool is_same_code(const Sources& one, const Sources& another);

}  // namespace arena::league
