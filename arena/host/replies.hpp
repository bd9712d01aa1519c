#pragma once

#include <arena/abi.h>

#include <initializer_list>
#include <string_view>

#include "host/protocol.hpp"

// Nothing here allocates, so it works in a signal handler and with memory exhausted.
namespace arena::host {

// What the next reply is about.
void begin_request(std::uint32_t sequence);
void enter_phase(protocol::Phase phase);
void pass_scripted_call();
void note_habit(protocol::Habit habit);
void name_missed_file(std::string_view name);  // unless one is named already
std::int64_t nanoseconds_in_request();

void send_reply(int descriptor, protocol::Report report, const arena_message& message);
void send_reply(int descriptor, protocol::Report report, std::initializer_list<int> numbers,
                std::initializer_list<std::string_view> texts = {}, std::span<const int> calls = {},
                std::string_view lines = {});

// Ends the process at once, past the host's own stand-ins for _exit.
[[noreturn]] void leave(int status);

}  // namespace arena::host
