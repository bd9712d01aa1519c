#include "host/replies.hpp"

#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>

#include "host/own_clock.hpp"

namespace arena::host {
namespace {

protocol::Reply next_reply;
std::chrono::nanoseconds request_began;

}  // namespace

void begin_request(std::uint32_t sequence) {
  next_reply.sequence = sequence;
  next_reply.calls_before = 0;
  request_began = real_time();
}

void enter_phase(protocol::Phase phase) { next_reply.phase = phase; }

void pass_scripted_call() { ++next_reply.calls_before; }

void note_habit(protocol::Habit habit) { next_reply.habits |= habit; }

void name_missed_file(std::string_view name) {
  if ((next_reply.habits & protocol::opens_files) != 0) return;
  note_habit(protocol::opens_files);
  const std::size_t room = next_reply.missed_file.size();
  name.copy(next_reply.missed_file.data(), room, name.size() - std::min(name.size(), room));
}

std::int64_t nanoseconds_in_request() { return (real_time() - request_began).count(); }

void send_reply(int descriptor, protocol::Report report, const arena_message& message) {
  protocol::Reply reply = next_reply;
  reply.report = report;
  reply.message = {message.number_count, message.texts_size};
  reply.nanoseconds = nanoseconds_in_request();
  if (sizeof reply + reply.message.bytes() > protocol::frame_limit) {
    return send_reply(descriptor, protocol::Report::oversized, {});
  }
  std::int32_t padding = 0;
  std::array<iovec, 4> parts{
      {{&reply, sizeof reply},
       {const_cast<std::int32_t*>(message.numbers), sizeof(std::int32_t) * message.number_count},
       {const_cast<char*>(message.texts), message.texts_size},
       {&padding, (4 - message.texts_size % 4) % 4}}};
  TEMP_FAILURE_RETRY(writev(descriptor, parts.data(), message.texts_size == 0 ? 2 : 4));
}

void send_reply(int descriptor, protocol::Report report, std::initializer_list<int> numbers,
                std::initializer_list<std::string_view> texts, std::span<const int> calls,
                std::string_view lines) {
  constexpr std::size_t longest = 1000;
  std::array<char, (protocol::place_of_lines + 1) * (longest + 1)> buffer;
  char* end = buffer.data();
  const auto add = [&](std::string_view text) {
    end = std::copy_n(text.data(), std::min(text.size(), longest), end);
    *end++ = '\0';
  };
  for (const std::string_view text : texts) add(text);
  if (!lines.empty()) {
    for (std::size_t place = texts.size(); place < protocol::place_of_lines; ++place) add("");
    add(lines);
  }
  std::array<int, protocol::first_call_place + protocol::most_calls> all{};
  std::ranges::copy(numbers, all.begin());
  std::ranges::copy(calls, all.begin() + protocol::first_call_place);
  const std::size_t count = calls.empty() ? numbers.size() : protocol::first_call_place + calls.size();
  send_reply(descriptor, report,
             arena_message{all.data(), buffer.data(), static_cast<std::uint32_t>(count),
                           static_cast<std::uint32_t>(end - buffer.data())});
}

void leave(int status) {
  for (;;) syscall(SYS_exit_group, status);
}

}  // namespace arena::host
