// The time as a bot sees it: through time_left(), and through the system's clocks, for which the host stands
// in. Like the arena's clock, it counts computing and sleeping in the bot's calls. It stands still between
// them, while the bot waits for a core, and while the job is paused. No verdict rests on it.
#pragma once

#include <chrono>

#include "host/protocol.hpp"

namespace arena::host {

std::chrono::nanoseconds real_time();  // by the system's monotonic clock

void notice_pauses();

// Around each call. Until the first, the process sees the system's clocks as they are.
void start_own_clock(const protocol::Countdown& countdown);
void stop_own_clock();

// While it is set, reading a clock leaves no trace. An interpreter reads one whenever it imports.
void overlook_readings(bool is_set);

// Notes that the bot's games may differ from one time to the next. The host's own doings do not count.
void note_variation();

}  // namespace arena::host
