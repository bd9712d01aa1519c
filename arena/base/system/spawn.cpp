// The one file that uses Boost.Process.
#include <fcntl.h>
#include <sys/personality.h>

#include <csignal>
#include <iterator>
#include <mutex>
#include <sstream>

#define BOOST_PROCESS_VERSION 1
#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/environment.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/pipe.hpp>
#include <boost/process/v1/posix.hpp>
#include <boost/process/v1/search_path.hpp>
#include <boost/process/v1/start_dir.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/environment.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/pipe.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
namespace process = boost::process;
#endif

#include "base/system/child.hpp"
#include "base/system/errors.hpp"

namespace arena {
namespace {

// How the arena treats signals must not pass to its children.
void reset_signals() {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace

pid_t spawn(const Invocation& command) {
  const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
  if (!null) fail_machine("cannot open /dev/null");
  const auto stream = [&](int number, int given) {
    return process::posix::fd.bind(number, given < 0 ? null.get() : given);
  };
  process::environment environment;
  // Not by [], which reads past the end of any shorter variable.
  for (const std::string& variable : command.environment)
    environment.set(variable.substr(0, variable.find('=')), variable.substr(variable.find('=') + 1));
  const auto prepare = [&](auto& /*executor*/) {
    if (command.fixed_addresses) personality(ADDR_NO_RANDOMIZE);
    reset_signals();
  };

  // Boost's own pipe is not close-on-exec from the start, so only one child starts at a time.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  try {
    process::child child(process::exe = command.program.string(), process::args = command.arguments,
                         environment,
                         process::start_dir = command.folder.empty() ? "." : command.folder.string(),
                         stream(STDIN_FILENO, command.input), stream(STDOUT_FILENO, command.output),
                         stream(STDERR_FILENO, command.errors), process::extend::on_exec_setup = prepare);
    // A Child waits for it, as Boost can tell neither a signal from an exit status, nor the time used.
    child.detach();
    return child.id();
  } catch (const std::system_error& error) {
    fail_machine("cannot start " + command.program.string(), error.code().value());
  }
}

Finished run_to_end(Invocation command) {
  Pipe pipe = make_pipe();
  command.output = command.errors = pipe.writer.get();
  Child child(command);
  pipe.writer.close();
  process::ipstream output(process::pipe(pipe.reader.release(), -1));
  const std::string said(std::istreambuf_iterator<char>(output), {});
  return {child.wait(), said};
}

std::optional<fs::path> find_program(const std::string& name) {
  const auto found_in = [](const fs::path& folder, const fs::path& file) {
    return fs::path(process::search_path(file.string(), {folder.string()}).string());
  };
  if (name.find('/') != std::string::npos) {
    const fs::path path = fs::absolute(name);
    return found_in(path.parent_path(), path.filename()).empty() ? std::nullopt : std::optional(path);
  }
  std::istringstream folders(environment_variable("PATH") + ":/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path found = found_in(folder, name);
    // ccache's stand-ins for the compilers need a cache that a confined build cannot reach.
    if (found.is_absolute() && (name == "ccache" || fs::canonical(found).filename() != "ccache"))
      return found;
  }
  return std::nullopt;
}

}  // namespace arena
