#pragma once

#include <string>

namespace arena::host {

// From now on, a bot that dies first says how, and hands over the output that it had buffered.
// These reports only make the message better: the arena reaches its verdict without them.
void prepare_last_words();

void flush_output();

std::string demangled(const char* name);

}  // namespace arena::host
