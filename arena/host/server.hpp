#pragma once

namespace arena::host {

// Forks a confined process for each Launch, until the arena closes the socket. It never holds a bot's
// code, seeds or moves, so no bot inherits another's.
int serve();

}  // namespace arena::host
