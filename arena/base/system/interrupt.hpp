#pragma once

#include <atomic>

namespace arena {

// Turns SIGINT, SIGTERM and SIGHUP into a request to stop, and SIGPIPE and SIGXFSZ into plain errors.
// A process that still runs 0.75 s after the request ends there, with status 130.
void catch_interrupts();

// Throws Interrupted once a stop was requested. Long work calls it at least ten times a second.
void check_interrupt();
bool interrupt_is_pending();

// From now on, check_interrupt() on this thread also obeys `stop`, which must outlive the thread: how one
// worker's failure ends the rest.
void obey_stop(const std::atomic<bool>& stop);

}  // namespace arena
