#pragma once

#include <sys/resource.h>

#include "host/protocol.hpp"

// The steps of confinement. Those that can fail give false, with errno set.
namespace arena::host {

void close_descriptors_from(int first);

// Leaves the terminal and its process group, so that Ctrl-C reaches the arena alone.
void leave_terminal();

// Lowers a limit for good. One that is lower already stays.
bool lower_limit(int resource, rlim_t most);

// Becomes the user, if any, and gives up every privilege.
bool drop_privileges(int user);

bool apply_landlock(int ruleset);
bool apply_filter(protocol::Confinement& confinement);

}  // namespace arena::host
