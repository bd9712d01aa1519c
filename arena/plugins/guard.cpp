#include "plugins/guard.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "base/system/descriptor.hpp"

namespace arena::plugin {
namespace {

std::atomic<int> failure_status{2};
std::atomic<const char*> latest_game{""};

// One thread, as the watchdog sees it.
struct Watched {
  std::atomic<const Errand*> errand{nullptr};
  std::atomic<std::uint64_t> crossings{0};  // into the game's code or out of it
  std::uint64_t crossings_seen = 0;
  int looks_unchanged = 0;
};

// Never destroyed, since the watchdog outlives main().
struct Watchlist {
  std::mutex mutex;
  std::list<Watched> threads;
};
Watchlist* watchlist = nullptr;

// Apart from Watched, so that a signal handler can read it without constructing anything.
thread_local const Errand* current_errand = nullptr;

void say(std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) write_all(STDERR_FILENO, part);
}

// The arguments come last, as describing them may itself hang or crash in a damaged process.
[[noreturn]] void end_for(const Errand& errand, std::string_view deed, std::string_view detail = "") {
  static std::atomic_flag is_ending;
  const auto leave = [](int /*signal*/) { _exit(failure_status); };
  std::signal(SIGALRM, leave);
  alarm(1);
  while (is_ending.test_and_set()) pause();
  say({"\nThe game ", errand.game, " ", deed, detail, ", in ", errand.function,
       "(). That is a mistake in the game, and no bot is to blame.\n"});
  if (errand.describe_arguments) say({errand.describe_arguments(), "\n"});
  _exit(failure_status);
}

void on_crash(int number) {
  if (current_errand != nullptr) end_for(*current_errand, "crashed with SIG", sigabbrev_np(number));
  say({"\nThe arena crashed, and no bot is to blame. The game ", latest_game.load(),
       " may have written to memory that is not its own.\n"});
  _exit(3);
}

// It counts its own looks rather than time, so that a pause of the whole process is no hang.
void watch_for_hangs() {
  constexpr int looks_per_second = 4;
  for (;;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1000 / looks_per_second));
    const std::lock_guard lock(watchlist->mutex);
    for (Watched& thread : watchlist->threads) {
      const Errand* errand = thread.errand;
      const std::uint64_t before = std::exchange(thread.crossings_seen, thread.crossings);
      thread.looks_unchanged =
          errand != nullptr && before == thread.crossings_seen ? thread.looks_unchanged + 1 : 0;
      if (thread.looks_unchanged > longest_call_seconds * looks_per_second)
        end_for(*errand, "hung for more than ", std::to_string(longest_call_seconds) + " seconds");
    }
  }
}

void prepare_for_games(const std::string& game) {
  latest_game = strdup(game.c_str());
  watchlist = new Watchlist;
  std::thread(watch_for_hangs).detach();

  struct sigaction action {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK | SA_NODEFER;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    sigaction(number, &action, nullptr);

  // What a game prints must not mix with results, which the arena writes past these streams.
  stdout = stderr;
  std::cout.rdbuf(std::cerr.rdbuf());
}

// Also gives the thread a stack on which to report that its own has overflowed.
class WatchedThread {
 public:
  explicit WatchedThread(const std::string& game) {
    static std::once_flag prepared;
    std::call_once(prepared, prepare_for_games, game);
    const stack_t stack{signal_stack_.data(), 0, signal_stack_.size()};
    sigaltstack(&stack, &earlier_stack_);
    const std::lock_guard lock(watchlist->mutex);
    entry_ = watchlist->threads.emplace(watchlist->threads.end());
  }
  WatchedThread(const WatchedThread&) = delete;
  WatchedThread& operator=(const WatchedThread&) = delete;
  ~WatchedThread() {
    // exit() ends its thread's objects first, while the game that is to be named still exists.
    if (current_errand != nullptr) end_for(*current_errand, "called exit()");
    sigaltstack(&earlier_stack_, nullptr);
    const std::lock_guard lock(watchlist->mutex);
    watchlist->threads.erase(entry_);
  }

  void cross_to(const Errand* errand) {
    current_errand = errand;
    entry_->errand.store(errand, std::memory_order_release);
    entry_->crossings.store(++crossings_, std::memory_order_relaxed);
  }

 private:
  std::vector<char> signal_stack_ = std::vector<char>(std::size_t{256} << 10);
  stack_t earlier_stack_{};
  std::list<Watched>::iterator entry_;
  std::uint64_t crossings_ = 0;
};

void cross_to(const Errand* errand) {
  if (errand == nullptr && current_errand == nullptr) return;
  thread_local WatchedThread thread(errand != nullptr ? errand->game : "");
  thread.cross_to(errand);
}

}  // namespace

ErrandScope::ErrandScope(const Errand* errand) : outer_(current_errand) { cross_to(errand); }

ErrandScope::~ErrandScope() { cross_to(outer_); }

void set_status_of_game_failure(int status) { failure_status = status; }

}  // namespace arena::plugin
