#pragma once

#include "cli/command.hpp"

namespace arena::cli {

// Runs the command that the words name, or prints the help or the version. Bad usage is an InputError.
int dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words);

}  // namespace arena::cli
