#pragma once

#include "base/system/child.hpp"

namespace arena {

// Starts a program, which the caller must reap. Failing to start it is a MachineError.
pid_t spawn(const Invocation& command);

}  // namespace arena
