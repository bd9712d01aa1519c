#pragma once

#include <functional>
#include <string>

// A game runs inside the arena's process, so the arena cannot go on after it crashes, hangs or exits. It says
// which game did what, and ends. Runs and gradings survive that, as they do a kill.
namespace arena::plugin {

constexpr int longest_call_seconds = 5;

// What a game's code was asked to do.
struct Errand {
  const std::string& game;
  const char* function;
  std::function<std::string()> describe_arguments{};
};

// While one lives, its thread is in the game's code, or with null back in the arena's.
class ErrandScope {
 public:
  explicit ErrandScope(const Errand* errand);
  ErrandScope(const ErrandScope&) = delete;
  ErrandScope& operator=(const ErrandScope&) = delete;
  ~ErrandScope();

 private:
  const Errand* outer_;
};

// The exit status after a crash, hang or exit. It is 2, as for other bad input, unless this changes it.
void set_status_of_game_failure(int status);

}  // namespace arena::plugin
