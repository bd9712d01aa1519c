#pragma once

#include <deque>
#include <set>

#include "players/core_keeper.hpp"
#include "sandbox/sandbox.hpp"
#include "system/child.hpp"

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

  // The new process tells its pid in its first reply.
  BotPipes launch(const fs::path& library, std::int64_t memory);

  // Running bots are registered, to be moved along with the worker.
  void enlist(const Child& bot) { bots_.insert(&bot); }
  void discharge(const Child& bot);
  void stay_on_a_free_core();

 private:
  int sealed_copy(const fs::path& library);

  const Sandbox& sandbox_;
  CoreKeeper core_;
  Descriptor control_;
  Child server_;
  std::deque<std::pair<fs::path, Descriptor>> recent_copies_;
  std::set<const Child*> bots_;
  Duration time_of_ended_bots_{};
};

}  // namespace arena
