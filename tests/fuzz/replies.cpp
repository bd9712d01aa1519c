// A libFuzzer target for all that the arena does with the bytes from a bot's process. Run it with ./dev fuzz.
#include <cstdlib>

#include "players/process/causes.hpp"

namespace {

using arena::ReplyDecoder;

void insist(bool holds) {
  if (!holds) std::abort();
}

struct Decoded {
  std::vector<arena::Message> messages;
  ReplyDecoder::Status last = ReplyDecoder::Status::incomplete;

  bool operator==(const Decoded&) const = default;
};

Decoded decode(std::string_view bytes, std::size_t piece) {
  Decoded decoded;
  ReplyDecoder decoder;
  arena::HostReply reply;
  for (std::size_t at = 0; at < bytes.size() && decoded.last != ReplyDecoder::Status::garbage; at += piece) {
    decoder.feed(bytes.substr(at, piece));
    while ((decoded.last = decoder.take(reply)) == ReplyDecoder::Status::complete) {
      const arena::Fault fault = arena::fault_from_report(reply, {});
      insist(!fault.cause.empty() && fault.cause.size() < 1500);
      decoded.messages.push_back(reply.message);
    }
  }
  return decoded;
}

}  // namespace

// The first byte says how the pipe cuts up the rest, which must make no difference.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  insist(decode(bytes, size) == decode(bytes, std::size_t{1} + data[0]));
  return 0;
}
