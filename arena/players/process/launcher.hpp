#pragma once

#include <deque>
#include <set>

#include "base/system/child.hpp"
#include "players/process/core_keeper.hpp"
#include "players/sandbox/sandbox.hpp"

namespace arena {

// The arena's ends of a new bot's pipes.
struct BotPipes {
  Descriptor requests, replies, output;
};

// One worker's way to start bots: a warm arena-host that forks them, on the worker's core.
// It and its bots must stay on the thread that made it, as they die with that thread.
class Launcher {
 public:
  explicit Launcher(const Sandbox& sandbox);

  const Protections& protections() const { return sandbox_.protections(); }

  // `library` is an entry of the cache. The new process tells its pid in its first reply, to be adopted.
  BotPipes launch(const fs::path& library, std::int64_t memory);
  Child adopt(pid_t bot);

  // For a kernel without CLONE_PARENT, such as gVisor's: from now on each bot is a host started afresh.
  void stop_forking();

  // Running bots are registered, to be moved along with the worker.
  void enlist(const Child& bot) { bots_.insert(&bot); }
  void discharge(const Child& bot);
  void stay_on_a_free_core();

 private:
  void start_server();
  int sealed_copy(const fs::path& library);

  const Sandbox& sandbox_;
  CoreKeeper core_;
  Descriptor control_;
  Child server_;
  bool forks_ = true;
  std::deque<std::pair<fs::path, Descriptor>> recent_copies_;
  std::set<const Child*> bots_;
  Duration time_of_ended_bots_{};
};

}  // namespace arena
