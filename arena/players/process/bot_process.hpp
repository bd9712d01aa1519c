#pragma once

#include <optional>

#include "base/system/errors.hpp"
#include "players/process/fair_clock.hpp"
#include "players/process/launcher.hpp"
#include "players/process/output_log.hpp"
#include "referee/limits.hpp"

namespace arena {

struct BotKilled : MachineError {
  BotKilled(const std::string& message, fs::path file) : MachineError(message), program(std::move(file)) {}
  fs::path program;
};

// One confined process with one bot in it. After any fault it is dead, so no late answer can follow.
class BotProcess {
 public:
  // Failing to start or confine the process is a MachineError.
  BotProcess(Launcher& launcher, const Program& program, const Limits& limits, OutputLog& output);
  BotProcess(const BotProcess&) = delete;
  BotProcess& operator=(const BotProcess&) = delete;
  ~BotProcess();

  // Comes first. The reply names the bot's game.
  std::optional<Fault> await_loading(Duration limit);

  // Either message may be null.
  std::optional<Fault> exchange(protocol::Request request, const Message* opening, const Message* arguments,
                                Duration limit, TimeLimit kind);

  HostReply& reply() { return channel_.reply(); }
  bool has_replied() const { return channel_.reply_is_to_last_request(); }
  // Of the last load or exchange, and of all that it took to start the process or to see it end.
  Duration last_charge() const { return last_charge_; }

 private:
  bool await_confinement(WarmHost& host);
  std::optional<Fault> await_reply(protocol::Phase phase, Duration limit);
  std::optional<Fault> judge_reply(protocol::Phase phase, Duration limit);
  std::vector<SourceLine> trace_in(const HostReply& last_words) const;
  Fault stop_for_time(protocol::Phase phase, Duration limit);
  Fault explain_silence(protocol::Phase phase);
  void drain(bool until_it_ends = false);

  Launcher& launcher_;
  const Program& program_;
  const Limits& limits_;
  Child process_;
  FairClock clock_;
  Channel channel_;
  Duration last_charge_{};
  TimeLimit kind_of_limit_ = TimeLimit::move;
};

}  // namespace arena
