#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "players/process/channel.hpp"
#include "players/process/core_keeper.hpp"
#include "players/runtimes/runtime.hpp"
#include "referee/limits.hpp"

namespace arena {

// A runtime's host, kept running to fork its bots.
class WarmHost {
 public:
  // What its bots have in common: their language, their packages, and whether they have folders.
  using Kind = std::tuple<const Runtime*, Packages, bool>;
  WarmHost(const Kind& kind, const Sandbox& sandbox);

  // The new process tells its pid in its first reply, to be adopted.
  BotPipes launch(const Program& program, const Limits& limits);
  Child adopt(pid_t bot) { return bot == process_.pid() ? std::move(process_) : Child(bot); }
  const Child& process() const { return process_; }

  // For a kernel without CLONE_PARENT, such as gVisor's: from now on each bot is a host started afresh.
  void stop_forking();

 private:
  void start();
  int sealed_copy(const fs::path& file);
  [[noreturn]] void fail_as_gone() const;

  Invocation command_;
  BotPolicy policy_;
  const Sandbox& sandbox_;
  Descriptor control_;
  Child process_;
  bool forks_ = true;
  std::deque<std::pair<fs::path, Descriptor>> recent_copies_;
};

// One worker's way to start bots: a warm host for each kind of bot in use, on the worker's core.
// It and its bots must stay on the thread that made it, as they die with that thread.
class Launcher {
 public:
  explicit Launcher(const Sandbox& sandbox) : sandbox_(sandbox) {}

  const Protections& protections() const { return sandbox_.protections(); }
  WarmHost& host(const Program& program, const Packages& packages) {
    const WarmHost::Kind kind{program.runtime, packages, program.folder != nullptr};
    return hosts_.try_emplace(kind, kind, sandbox_).first->second;
  }

  // Running bots are registered, to be moved along with the worker.
  void enlist(const Child& bot) { bots_.insert(&bot); }
  void discharge(const Child& bot);
  void stay_on_a_free_core();

 private:
  const Sandbox& sandbox_;
  CoreKeeper core_;
  std::map<WarmHost::Kind, WarmHost> hosts_;
  std::set<const Child*> bots_;
  Duration time_of_ended_bots_{};
};

}  // namespace arena
