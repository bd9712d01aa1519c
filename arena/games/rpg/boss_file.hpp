#pragma once

#include <arena/rpg.hpp>

#include "system/files.hpp"

namespace arena::rpg {

// Three lines such as "Hit Points: 104", in any order, letter case, spacing and encoding.
Fighter read_boss_file(const fs::path& file);

}  // namespace arena::rpg
