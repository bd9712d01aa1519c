#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

// base/system wraps the operating system: files, processes, threads and signals. Like all of the arena, it
// reports failure by these exceptions, each of which is one exit status.
namespace arena {

// Bad usage or input: exit status 2. The message reads "file:line: cause" where it can.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The arena or the machine failed: exit status 3. No bot is ever blamed for one.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A game's own code went wrong: exit status 2. No bot is ever blamed for one.
class GameError : public std::runtime_error {
 public:
  GameError(const std::string& game, const std::string& deed, const std::string& detail = "")
      : std::runtime_error("The game " + game + ' ' + deed +
                           ". That is a mistake in the game, and no bot is to blame." +
                           (detail.empty() ? "" : '\n' + detail)) {}
};

// The user asked to stop: exit status 130. The message, if any, says how to go on.
class Interrupted : public std::runtime_error {
 public:
  explicit Interrupted(const std::string& advice = "") : std::runtime_error(advice) {}
};

[[noreturn]] inline void fail_machine(const std::string& what, int error = errno) {
  throw MachineError(what + ": " + std::generic_category().message(error));
}

// For a path that the user named: a shortage is the machine's failure, anything else is bad input.
[[noreturn]] inline void fail_on_path(const std::string& what, int error = errno) {
  for (const int shortage : {EMFILE, ENFILE, ENOMEM, ENOSPC, EDQUOT, EFBIG, EIO}) {
    if (error == shortage) fail_machine(what, error);
  }
  throw InputError(what + ": " + std::generic_category().message(error));
}

}  // namespace arena
