#pragma once

#include <linux/filter.h>

#include <string>
#include <vector>

namespace arena {

// seccomp allow-lists, compiled once here so that the host only has to install them.
const std::vector<sock_filter>& bot_filter();
const std::vector<sock_filter>& compiler_filter();

// What a bot was after with a forbidden call: "start a thread (clone)".
std::string describe_system_call(int number, int first_argument);

}  // namespace arena
