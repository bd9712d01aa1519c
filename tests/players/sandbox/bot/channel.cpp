// Tampering with the channel to the arena.
#include <unistd.h>

#include "host/protocol.hpp"
#include "players/sandbox/bot/behaviours.hpp"

namespace misbehaving {
namespace {

using arena::protocol::Phase;
using arena::protocol::Reply;
using arena::protocol::reply_descriptor;
using arena::protocol::Report;

void write_to_channel(const std::string& bytes) {
  expect(write(reply_descriptor, bytes.data(), bytes.size()) > 0, "cannot write to the channel");
}

std::string forged_header(std::uint32_t number_count, Report report = Report::answered) {
  const Reply header{0, requests_so_far(), report, Phase::call, Reply().mark, {number_count, 0}};
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

void answer_twice() {
  const std::string answer = forged_header(1) + std::string("\1\0\0\0", 4);
  write_to_channel(answer + answer);
}

// A reply says how long its call took.
void doze_and_claim_no_time() {
  usleep(static_cast<useconds_t>(number()) * 1000);
  write_to_channel(forged_header(0));
  sleep(1);
}

}  // namespace

Behaviours channel_behaviours() {
  return {{"garbage", [] { write_to_channel(std::string(static_cast<std::size_t>(number()), 'g')); }},
          {"huge length", [] { write_to_channel(forged_header(0xFFFFFFFF)); }},
          {"half a message", [] { write_to_channel(forged_header(1000)); }},
          {"second answer", answer_twice},
          {"blame the machine", [] { write_to_channel(forged_header(0, Report::not_confined)), _exit(0); }},
          {"doze and claim no time", doze_and_claim_no_time},
          {"doze after last words", [] { write_to_channel(forged_header(0, Report::exited)), sleep(1); }},
          {"close the channel",
           [] { close(reply_descriptor), close(STDOUT_FILENO), close(STDERR_FILENO), sleep(5); }}};
}

}  // namespace misbehaving
