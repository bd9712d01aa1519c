#pragma once

#include <arena/rpg.hpp>

#include "base/system/files.hpp"

namespace arena::rpg {

// Three lines such as "Hit Points: 104", in any order, letter case, spacing and encoding.
// The file may also list the shop, as the puzzle does, but only if it is this one.
Fighter read_boss_file(const fs::path& file, const std::vector<Item>& shop = default_shop());

}  // namespace arena::rpg
