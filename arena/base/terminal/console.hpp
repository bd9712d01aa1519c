#pragma once

#include <string>
#include <string_view>
#include <vector>

// Results go to standard output; notes, warnings and progress go to standard error.
namespace arena::console {

// `results` must already be safe for where they go. Failing to write them is a MachineError.
void print(std::string_view results);

// These make their text printable.
void note(std::string_view message);
void warn(std::string_view message);
void warn(const std::vector<std::string>& messages);

// Whether standard output is a terminal, and NO_COLOR is not set.
bool has_colour();

enum class Style { bold, good, bad };
std::string styled(std::string_view text, Style style);

// A line on a terminal that the next note or status replaces. Elsewhere it shows nothing.
void show_status(std::string_view line);

}  // namespace arena::console
