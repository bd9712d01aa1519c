#pragma once

namespace arena::host {

// Loads the library, closes `descriptor` if it is one, and answers the arena's requests until they end.
[[noreturn]] void run_bot(const char* library, int descriptor);

}  // namespace arena::host
