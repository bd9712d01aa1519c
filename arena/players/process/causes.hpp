#pragma once

#include "players/process/frames.hpp"
#include "referee/game_clock.hpp"

// The faults of a bot's process, in words for a first-year student.
namespace arena {

// From what the host said last. A report that is no fault at all was forged, and reads as tampering.
Fault fault_from_report(const HostReply& reply, const Limits& limits);

// The offsets into its library of the calls that a dying bot was in.
std::vector<int> calls_in(const HostReply& reply);
std::vector<SourceLine> lines_in(const HostReply& reply);

// A sentence for each protocol::Habit among the bits.
std::vector<std::string> describe_habits(std::uint32_t habits, const std::string& missed_file = "");

// From how a process that said nothing ended, as waitpid gives it.
Fault fault_from_status(int status);

Fault timeout_fault(protocol::Phase phase, const Limits& limits, bool by_wall_limit,
                    TimeLimit broken = TimeLimit::move);
Fault tampering_fault();

// Empty for a call, which the referee describes.
std::string describe_phase(protocol::Phase phase);

}  // namespace arena
