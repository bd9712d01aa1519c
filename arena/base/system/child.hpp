#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/system/files.hpp"

namespace arena {

struct Invocation {
  fs::path program;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  // NAME=value; nothing is inherited
  fs::path folder;                       // empty for the current one
  int input = -1;                        // -1 is /dev/null, for all three; none may be a standard stream
  int output = -1;
  int errors = -1;
  bool fixed_addresses = false;  // no randomised layout, where the system allows that
};

// Starts a program, which the caller must reap. Failing to start it is a MachineError.
pid_t spawn(const Invocation& command);

// Owns one child process: whatever still runs at the end is killed, and none is left a zombie.
class Child {
 public:
  Child() = default;
  explicit Child(const Invocation& command) : pid_(spawn(command)) {}
  explicit Child(pid_t adopted) : pid_(adopted) {}
  Child(Child&& other) noexcept;
  Child& operator=(Child&& other) noexcept;
  ~Child() { kill(); }

  pid_t pid() const { return pid_; }
  bool running() const { return pid_ > 0 && !status_; }
  void signal(int number) const;

  // These give the status as waitpid does.
  int wait();
  std::optional<int> wait_for(std::chrono::milliseconds patience);
  int kill();

  // The processor time that it has used, running or ended.
  std::chrono::nanoseconds processor_time() const;

 private:
  void reap(int options);

  pid_t pid_ = -1;
  std::optional<int> status_;
  std::chrono::nanoseconds final_processor_time_{};
};

struct Finished {
  int status = 0;
  std::string output;  // standard output and standard error together
};

// Runs a trusted program to its end.
Finished run_to_end(Invocation command);

// Empty if it is not set.
std::string environment_variable(const char* name);

// The first program of that name on PATH.
std::optional<fs::path> find_program(const std::string& name);

}  // namespace arena
