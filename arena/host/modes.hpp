#pragma once

// What arena-host can be started to do; main.cpp lists the arguments.
namespace arena::host {

// Forks a confined process for each Launch, until the arena closes the socket. It never holds a bot's
// code, seeds or moves, so no bot inherits another's.
int serve();

// Runs a compiler in a process group of its own, and kills the whole group when it ends, runs out of time
// or stalls, or when the arena goes away. A compiler has children, so a parent-death signal is not enough.
int supervise_compiler(char** command);

// Loads the library, closes `descriptor` if it is one, and answers the arena's requests until they end.
[[noreturn]] void run_bot(const char* library, int descriptor);

}  // namespace arena::host
