#pragma once

#include <string>
#include <vector>

#include "players/process/channel.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena {

// A bot with no sandbox and no clock, for debuggers and sanitizers. It prints straight to standard error.
//
// Under a debugger, the process being debugged becomes the bot, and the referee goes on in a child. So
// `gdb --args arena replay …` stops in the student's code with no setting about forks.
class UnconfinedSeat : public Seat {
 public:
  // The limits are only what time_left() and game_time_left() tell, and the bank never drains.
  UnconfinedSeat(const Program& program, std::string game, const Limits& limits,
                 const std::vector<std::string>& environment);

  void begin_game(const Message& opening, std::uint64_t seed) override {
    requests_.begin(opening, seed);
    clock_.begin_game();
  }
  std::optional<Fault> call(const Call& call, Message& answer) override;
  std::optional<Fault> end_game() override { return request(protocol::Request::end, nullptr); }

 private:
  std::optional<Fault> request(protocol::Request::Step step, const Call* call);
  std::optional<Fault> await(protocol::Phase phase);

  Program program_;
  std::string game_;
  Limits limits_;
  GameClock clock_{limits_};
  Channel channel_;
  Child process_;
  GameRequests requests_{limits_};
  bool loaded_ = false;
};

bool is_being_debugged();

// The variables that load the compiler's sanitizer into the host.
std::vector<std::string> sanitizer_environment();

}  // namespace arena
