// The bundled bots that come as libraries have other bytes in each build, so their hashes are of their
// sources, as bots/CMakeLists.txt works them out.
#pragma once

#include "tournament/tournament.hpp"

namespace arena {

// Of a prepared bot. A library without the mark of its sources keeps the hash of its bytes.
void hash_by_source(Bot& bundled);

}  // namespace arena
