#pragma once

namespace arena::host {

// Runs a compiler in a process group of its own, and kills the whole group when it ends, runs out of time
// or stalls, or when the arena goes away. A compiler has children, so a parent-death signal is not enough.
int supervise_compiler(char** command);

}  // namespace arena::host
