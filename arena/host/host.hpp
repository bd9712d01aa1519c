#pragma once

#include <arena/abi.h>

#include <string>

// What arena-host can be started to do (main.cpp lists the arguments), then the steps of running a bot.
namespace arena::host {

// Forks a confined process for each Launch, until the arena closes the socket. It never holds a bot's
// code, seeds or moves, so no bot inherits another's.
int serve();

// Runs a compiler in a process group of its own, and kills the whole group when it ends, runs out of time
// or stalls, or when the arena goes away. A compiler has children, so a parent-death signal is not enough.
int supervise_compiler(char** command);

// Loads the library, closes `descriptor` if it is one, and answers the arena's requests until they end.
[[noreturn]] void run_bot(const char* library, int descriptor);

// The library's descriptor, checked. On any failure this reports it to the arena and ends the process.
const arena_bot_descriptor& load_bot(const char* library);

// From now on, a bot that dies first says how, and hands over the output that it had buffered.
// These reports only make the message better: the arena reaches its verdict without them.
void prepare_last_words();

void flush_output();

std::string demangled(const char* name);

}  // namespace arena::host
