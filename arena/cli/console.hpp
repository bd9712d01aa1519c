#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text/format.hpp"
#include "base/text/reporter.hpp"

// Results go to standard output; notes, warnings and progress go to standard error.
namespace arena::console {

// `results` must already be safe for where they go. Failing to write them is a MachineError.
void print(std::string_view results);

// These make their text printable.
void note(std::string_view message);
void warn(std::string_view message);

// Whether standard output is a terminal, and NO_COLOR is not set.
bool has_colour();

// Of the terminal, within what reads well. Elsewhere it is 80.
std::size_t width();

// For a job's results, and for what it says meanwhile. A status shows only on a terminal.
Output output(Format format);
Reporter& reporter();

}  // namespace arena::console
