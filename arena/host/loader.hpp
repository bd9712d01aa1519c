#pragma once

#include <arena/abi.h>

namespace arena::host {

// The library's descriptor, checked. On any failure this reports it to the arena and ends the process.
const arena_bot_descriptor& load_bot(const char* library);

}  // namespace arena::host
