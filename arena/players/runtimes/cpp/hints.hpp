// What a compiler's messages mean for a first-year student.
#pragma once

#include <string>

#include "players/sources/sources.hpp"

namespace arena::cpp {

// A sentence, after a space, for a common slip that the compiler's words hide. Empty if there is no sign of
// one.
std::string likely_cause(const Sources& sources, const std::string& messages);

}  // namespace arena::cpp
