#pragma once

#include <arena/abi.h>

#include <cstdint>
#include <string>
#include <string_view>

// What arena-host can be started to do (modes.cpp lists the arguments), then the steps of running a bot.
namespace arena::host {

// Gives the bot in a file, checked. On any failure it reports that to the arena and ends the process.
// `debug_input` is the user's standard input for a debugger within the bot's process, or -1.
using Loader = const arena_bot_descriptor& (*)(const char* file, int debug_input);
const arena_bot_descriptor& load_library(const char* library, int debug_input);

int main(int argc, char** argv, Loader load);

// Forks a confined process for each Launch, until the arena closes the socket. It never holds a bot's
// code, seeds or moves, so no bot inherits another's.
int serve(Loader load);

// Runs a compiler in a process group of its own, and kills the whole group when it ends, runs out of time
// or stalls, or when the arena goes away. A compiler has children, so a parent-death signal is not enough.
int supervise_compiler(char** command);

// Answers the arena's requests until they end.
[[noreturn]] void run_bot(const arena_bot_descriptor& bot);

// From now on, a bot that dies first says how, and hands over the output that it had buffered.
// These reports only make the message better: the arena reaches its verdict without them.
void prepare_last_words();

// For a language that knows its own lines; see protocol::place_of_lines. It is called as the bot dies,
// perhaps in a signal handler, and may crash.
void find_lines_with(std::string_view (*lines_in_progress)());

// Ends the bot with a crash, whose cause follows its name.
[[noreturn]] void crash_with(const char* cause);

void flush_output();

std::string demangled(const char* name);

}  // namespace arena::host
