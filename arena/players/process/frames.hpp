#pragma once

#include <arena/message.hpp>
#include <string>
#include <string_view>

#include "host/protocol.hpp"
#include "referee/forecast.hpp"

namespace arena {

struct HostReply {
  protocol::Reply header;
  Message message;

  // A bot can forge any reply, so no field is sure to be there.
  int number(std::size_t index) const { return index < message.numbers.size() ? message.numbers[index] : 0; }
  std::string text(std::size_t index) const {
    return index < message.texts.size() ? message.texts[index] : "";
  }
};

// Replaces `frame` with the request. Either message may be null.
void encode_request(protocol::Request request, const Message* opening, const Message* arguments,
                    std::string& frame);

// Replaces `script` with the arguments of a scripted request, and gives how many of the calls it had room
// for.
std::size_t encode_script(const Forecast& forecast, Message& script);

// Cuts replies out of the bytes from a bot's process, none of which can be trusted.
class ReplyDecoder {
 public:
  enum class Status { incomplete, complete, garbage };

  void feed(std::string_view bytes) { pending_ += bytes; }
  Status take(HostReply& reply);
  bool empty() const { return pending_.empty(); }

 private:
  std::string pending_;
};

}  // namespace arena
