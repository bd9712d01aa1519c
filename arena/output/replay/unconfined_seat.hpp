#pragma once

#include <string>
#include <vector>

#include "base/system/child.hpp"
#include "players/process/frames.hpp"
#include "referee/limits.hpp"

namespace arena {

// A bot with no sandbox and no clock, for debuggers and sanitizers. It prints straight to standard error.
//
// Under a debugger, the process being debugged becomes the bot, and the referee goes on in a child. So
// `gdb --args arena replay …` stops in the student's code with no setting about forks.
class UnconfinedSeat : public Seat {
 public:
  UnconfinedSeat(const fs::path& library, std::string game, const std::vector<std::string>& environment);

  void begin_game(const Message& opening, std::uint64_t seed) override;
  std::optional<Fault> call(const Call& call, Message& answer) override;
  std::optional<Fault> end_game() override;

 private:
  std::optional<Fault> request(protocol::Request::Step step, const Call& call);
  std::optional<Fault> await(protocol::Phase phase);

  std::string game_;
  Descriptor channel_;
  Child process_;
  ReplyDecoder decoder_;
  HostReply reply_;
  bool loaded_ = false;
  std::optional<Message> opening_;  // until it is sent
  std::uint64_t seed_ = 0;
};

bool is_being_debugged();

// The variables that load the compiler's sanitizer into the host.
std::vector<std::string> sanitizer_environment();

}  // namespace arena
