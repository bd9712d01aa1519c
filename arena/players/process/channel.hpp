#pragma once

#include <functional>

#include "base/system/descriptor.hpp"
#include "players/process/causes.hpp"
#include "players/process/frames.hpp"

namespace arena {

// The arena's ends of a bot's pipes. A bot that prints straight to the terminal has no `output`.
struct BotPipes {
  Descriptor requests, replies, output;
};

// Carries requests to a bot's process, and brings back its replies and what it prints. It judges nothing.
class Channel {
 public:
  enum class Event { nothing, activity, reply, garbage, hang_up };
  static bool is_quiet(Event event) { return event == Event::nothing || event == Event::activity; }

  Channel() = default;
  explicit Channel(BotPipes pipes, std::function<void(std::string_view)> on_output = {})
      : pipes_(std::move(pipes)), on_output_(std::move(on_output)) {}

  // Either message may be null. If the bot has died or let go of its pipes, the next wait tells.
  void send(protocol::Request request, const Message* opening, const Message* arguments);
  Event await(Duration patience);

  HostReply& reply() { return reply_; }
  bool reply_is_to_last_request() const { return reply_.header.sequence == sequence_; }
  bool has_unread_bytes() const { return !decoder_.empty(); }
  bool has_output() const { return static_cast<bool>(pipes_.output); }
  void close_replies();

 private:
  void read_output();

  BotPipes pipes_;
  std::function<void(std::string_view)> on_output_;
  ReplyDecoder decoder_;
  bool reply_is_partial_ = false;
  HostReply reply_;
  std::string request_frame_;
  std::uint32_t sequence_ = 0;
};

inline protocol::Phase phase_of(const protocol::Request& request) {
  if (request.steps == protocol::Request::begin) return protocol::Phase::constructor;
  return (request.steps & protocol::Request::call) != 0 ? protocol::Phase::call : protocol::Phase::destructor;
}

inline protocol::Countdown countdown_of(const Allowance& given) {
  return {given.on_time.count(), given.bank.count(), given.drains_bank ? 1 : 0};
}

// Makes the requests of one game. The first also constructs the Player, unless that has a limit of its own.
class GameRequests {
 public:
  explicit GameRequests(const Limits& limits) : constructs_alone_(limits.setup || limits.game) {}

  void begin(const Message& opening, std::uint64_t seed) { opening_ = opening, seed_ = seed, begun_ = false; }

  // `exchange` takes what Channel::send does, waits for `reply`, and gives a fault or nothing.
  template <class Exchange>
  std::optional<Fault> make(std::uint32_t steps, const Call* call, const HostReply& reply,
                            Exchange exchange) {
    // A slow constructor answers for itself, and the rest of the request is then made again.
    for (;;) {
      const bool constructing = !std::exchange(begun_, true);
      const bool is_alone = constructing && constructs_alone_;
      const protocol::Request header{
          .seed = seed_,
          .steps = (is_alone ? 0U : steps) | (constructing ? protocol::Request::begin : 0U),
          .method = call != nullptr ? call->method : 0};
      std::optional<Fault> fault = exchange(header, constructing ? &opening_ : nullptr,
                                            call != nullptr && !is_alone ? &call->arguments : nullptr);
      if (!fault && is_alone && reply.header.report != protocol::Report::constructed)
        return tampering_fault();
      if (fault || reply.header.report != protocol::Report::constructed) return fault;
      if (!constructing) return tampering_fault();
    }
  }

 private:
  bool constructs_alone_;
  Message opening_;
  std::uint64_t seed_ = 0;
  bool begun_ = false;
};

}  // namespace arena
