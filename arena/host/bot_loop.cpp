#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "host/host.hpp"
#include "host/own_clock.hpp"
#include "host/replies.hpp"
#include "host/watch.hpp"

namespace arena::host {
namespace {

using protocol::Phase;
using protocol::Report;
using protocol::Request;

// Past this, a request's remaining steps are left for the next, so that each has a deadline of its own.
constexpr std::int64_t quick_nanoseconds = 100'000;

std::array<std::int32_t, protocol::frame_limit / 4> request_frame;

Request read_request() {
  Request request;
  char* bytes = reinterpret_cast<char*>(request_frame.data());
  for (std::size_t filled = 0;;) {
    const ssize_t count = read(protocol::request_descriptor, bytes + filled, sizeof request_frame - filled);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) leave(0);
    filled += static_cast<std::size_t>(count);
    if (filled < sizeof request) continue;
    std::memcpy(&request, bytes, sizeof request);
    if (filled >= sizeof request + request.opening.bytes() + request.arguments.bytes()) return request;
  }
}

arena_message message_at(std::uint64_t offset, protocol::Extent extent) {
  const std::int32_t* numbers = request_frame.data() + offset / 4;
  return {numbers, reinterpret_cast<const char*>(numbers + extent.number_count), extent.number_count,
          extent.texts_size};
}

void reply_to_request(Report report, const arena_message& message) {
  flush_output();
  send_reply(protocol::reply_descriptor, report, message);
}

// Runs one of the bot's functions. After a failure the arena never asks again.
template <class Step>
void run_step(Phase phase, const arena_message& answer, Step step) {
  enter_phase(phase);
  forget_throws();
  errno = 0;
  const std::int32_t status = step();
  look_for_habits();
  if (status == ARENA_OK) return;
  flush_output();
  if (status == ARENA_OUT_OF_MEMORY) {
    send_reply(protocol::reply_descriptor, Report::out_of_memory, {}, {}, last_throw().calls());
  } else {
    const std::string texts = std::string(answer.texts, answer.texts_size) + std::string(2, '\0');
    send_reply(protocol::reply_descriptor, Report::threw, {},
               {demangled(texts.c_str()), &texts[texts.find('\0') + 1]}, last_throw().calls());
  }
  leave(1);
}

bool are_equal(const arena_message& one, const arena_message& another) {
  return std::ranges::equal(std::span(one.numbers, one.number_count),
                            std::span(another.numbers, another.number_count)) &&
         std::string_view(one.texts, one.texts_size) == std::string_view(another.texts, another.texts_size);
}

// Runs the calls between these offsets. Gives whether the last answer, too, was quick and as guessed.
bool run_script(const arena_bot_descriptor& bot, std::uint64_t offset, std::uint64_t end,
                arena_message& answer) {
  for (;; pass_scripted_call()) {
    protocol::ScriptedCall call;
    std::memcpy(&call, reinterpret_cast<const char*>(request_frame.data()) + offset, sizeof call);
    const arena_message arguments = message_at(offset + sizeof call, call.arguments);
    const arena_message guess = message_at(offset + sizeof call + call.arguments.bytes(), call.guess);
    offset += sizeof call + call.arguments.bytes() + call.guess.bytes();
    run_step(Phase::call, answer, [&] { return bot.call(call.method, &arguments, &answer); });
    const bool goes_on = are_equal(answer, guess) && nanoseconds_in_request() <= quick_nanoseconds;
    if (!goes_on || offset == end) return goes_on;
  }
}

void answer_request(const arena_bot_descriptor& bot, const Request& request) {
  arena_message answer{};
  if ((request.steps & Request::begin) != 0) {
    const arena_message opening = message_at(sizeof request, request.opening);
    run_step(Phase::constructor, answer, [&] { return bot.begin_game(request.seed, &opening, &answer); });
    if (request.steps == Request::begin || nanoseconds_in_request() > quick_nanoseconds)
      return reply_to_request(Report::constructed, {});
  }
  const std::uint64_t offset = sizeof request + request.opening.bytes();
  bool ends = (request.steps & Request::end) != 0;
  if ((request.steps & Request::script) != 0) {
    ends = run_script(bot, offset, offset + request.arguments.bytes(), answer) && ends;
    if (ends) pass_scripted_call();
  } else if (!ends) {
    const arena_message arguments = message_at(offset, request.arguments);
    run_step(Phase::call, answer, [&] { return bot.call(request.method, &arguments, &answer); });
  }
  if (ends) run_step(Phase::destructor, answer, [&] { return bot.end_game(&answer); });
  reply_to_request(Report::answered, answer);
}

}  // namespace

void run_bot(const arena_bot_descriptor& bot) {
  flush_output();
  send_reply(protocol::reply_descriptor, Report::loaded, {}, {bot.game});
  stop_own_clock();
  for (;;) {
    const Request request = read_request();
    begin_request(request.sequence);
    start_own_clock(request.countdown);
    answer_request(bot, request);
    stop_own_clock();
  }
}

}  // namespace arena::host
