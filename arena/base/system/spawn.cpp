#include <fcntl.h>
#include <sys/personality.h>

#include <array>
#include <csignal>
#include <mutex>

#define BOOST_PROCESS_VERSION 1
#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace process = boost::process;
#endif

#include "base/system/child.hpp"
#include "base/system/errors.hpp"

namespace arena {
namespace {

// Gives the child its environment, folder and standard streams, and nothing else of the arena's state.
struct ChildSurroundings : process::extend::handler {
  char** environment = nullptr;
  const char* folder = nullptr;
  std::array<int, 3> streams{};
  bool fixed_addresses = false;

  template <class Executor>
  void on_setup(Executor& executor) const {
    executor.env = environment;
  }

  template <class Executor>
  void on_exec_setup(Executor& /*executor*/) const {
    // Copies first, as a stream may be the target of another.
    std::array<int, 3> copies{};
    for (std::size_t i = 0; i < 3; ++i) copies[i] = fcntl(streams[i], F_DUPFD_CLOEXEC, 3);
    for (std::size_t i = 0; i < 3; ++i) {
      if (dup2(copies[i], static_cast<int>(i)) < 0) _exit(127);
    }
    if (*folder != '\0' && chdir(folder) != 0) _exit(127);
    if (fixed_addresses) personality(ADDR_NO_RANDOMIZE);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
  }
};

}  // namespace

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

pid_t spawn(const Invocation& command) {
  const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
  if (!null) fail_machine("cannot open /dev/null");
  const auto or_null = [&](int stream) { return stream < 0 ? null.get() : stream; };

  std::vector<std::string> variables = command.environment;
  std::vector<char*> environment = null_terminated(variables);

  ChildSurroundings surroundings;
  surroundings.environment = environment.data();
  surroundings.fixed_addresses = command.fixed_addresses;
  surroundings.folder = command.folder.c_str();
  surroundings.streams = {or_null(command.input), or_null(command.output), or_null(command.errors)};

  // Boost's own pipe is not close-on-exec from the start, so only one child starts at a time.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  try {
    process::child child(process::exe = command.program.string(), process::args = command.arguments,
                         surroundings);
    child.detach();
    return child.id();
  } catch (const std::system_error& error) {
    fail_machine("cannot start " + command.program.string(), error.code().value());
  }
}

}  // namespace arena
