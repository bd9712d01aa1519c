#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <fstream>

#include "host/confine.hpp"
#include "host/host.hpp"
#include "host/own_clock.hpp"
#include "host/own_files.hpp"
#include "host/replies.hpp"

namespace arena::host {
namespace {

using protocol::Launch;
using protocol::stack_size;
using Descriptors = std::array<int, Launch::count>;

constexpr int library_descriptor = 6;

rlim_t mapped_bytes() {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * static_cast<rlim_t>(getpagesize());
}

void report_not_confined(int replies, const char* step, int pid) {
  send_reply(replies, protocol::Report::not_confined, {errno, pid}, {step});
}

// Gives the name of the step that failed, or null. What is done here is paid for once, not for each bot.
const char* confine_server(const protocol::Confinement& confinement, int ruleset) {
  // When the machine runs out of memory, a bot goes before the arena does.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  if (chdir("/") != 0) return "leaving the current folder";
  if (!lower_limit(RLIMIT_CORE, 0) || !lower_limit(RLIMIT_STACK, stack_size)) return "setting limits";
  if (!confinement.limits) return nullptr;
  if (!lower_limit(RLIMIT_FSIZE, 0) || !lower_limit(RLIMIT_NOFILE, 64)) return "setting limits";
  if (!drop_privileges(confinement.user)) return "dropping privileges";
  // Closes /proc/PID to other processes of the same user.
  if (prctl(PR_SET_DUMPABLE, 0) != 0) return "closing /proc";
  return apply_landlock(ruleset) ? nullptr : "applying Landlock";
}

[[noreturn]] void become_bot(protocol::Confinement& confinement, const Descriptors& given,
                             rlim_t address_space, const Launch& launch, Loader load) {
  const int pid = getpid();
  const auto require = [&](bool done, const char* step) {
    if (done) return;
    report_not_confined(protocol::reply_descriptor, step, pid);
    leave(1);
  };
  // The server keeps 0 to 6 occupied, so no given descriptor is overwritten before it is copied.
  dup2(given[Launch::replies], protocol::reply_descriptor);
  dup2(given[Launch::requests], protocol::request_descriptor);
  dup2(given[Launch::output], STDOUT_FILENO);
  dup2(given[Launch::output], STDERR_FILENO);
  dup2(given[Launch::library], library_descriptor);
  require(given[Launch::folder] < 0 || fchdir(given[Launch::folder]) == 0, "entering its folder");
  require(apply_landlock(given[Launch::ruleset]), "applying Landlock");
  close_descriptors_from(library_descriptor + 1);
  if (given[Launch::folder] >= 0) remember_listings(launch.depth);

  require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "following the arena");
  if (getppid() != confinement.arena_pid) {
    send_reply(protocol::reply_descriptor, protocol::Report::not_adopted, {});
    leave(1);
  }
  require(lower_limit(RLIMIT_AS, address_space), "limiting memory");
  require(!confinement.limits || lower_limit(RLIMIT_NPROC, 0), "limiting processes");
  require(apply_filter(confinement), "applying seccomp");
  send_reply(protocol::reply_descriptor, protocol::Report::confined, {pid, static_cast<int>(std::clock())});
  begin_request(0);
  start_own_clock(launch.countdown);
  const arena_bot_descriptor& bot = load("/proc/self/fd/6", -1);
  close(library_descriptor);
  run_bot(bot);
}

}  // namespace

int serve(Loader load) {
  leave_terminal();
  const int control = fcntl(STDIN_FILENO, F_DUPFD, library_descriptor + 1);
  for (const int slot : {STDIN_FILENO, 3, 4, protocol::sink_descriptor, library_descriptor})
    dup2(STDOUT_FILENO, slot);  // /dev/null

  static protocol::Confinement confinement;
  int ruleset = -1;
  if (!protocol::receive_packet(control, confinement, {&ruleset, 1})) return 1;
  clearenv();
  static std::array<char*, 1> no_variables{};
  environ = no_variables.data();
  prepare_last_words();
  const rlim_t own_size = mapped_bytes();
  const char* failed_step = confine_server(confinement, ruleset);
  const int failure = errno;
  rlimit machine_memory{};
  getrlimit(RLIMIT_AS, &machine_memory);

  Launch launch;
  Descriptors given{};
  for (given.fill(-1); protocol::receive_packet(control, launch, given); given.fill(-1)) {
    // The stack is on top of the limit, so that endless recursion is always a stack overflow.
    const rlim_t address_space = own_size + stack_size + static_cast<rlim_t>(launch.memory);
    if (failed_step != nullptr) {
      errno = failure;
      report_not_confined(given[Launch::replies], failed_step, 0);
    } else if (address_space > machine_memory.rlim_max) {
      errno = ENOMEM;
      report_not_confined(given[Launch::replies], "granting its memory under this machine's ulimit -v", 0);
    } else if (launch.in_place) {
      become_bot(confinement, given, address_space, launch, load);
    } else {
      // CLONE_PARENT makes the bot the arena's own child, which the arena can time, end and reap.
      const long child = syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0);
      if (child == 0) become_bot(confinement, given, address_space, launch, load);
      if (child < 0 && errno == EINVAL) {
        send_reply(given[Launch::replies], protocol::Report::not_adopted, {});
      } else if (child < 0) {
        report_not_confined(given[Launch::replies], "starting a process", 0);
      }
    }
    for (const int descriptor : given) {
      if (descriptor >= 0) close(descriptor);
    }
  }
  return 0;
}

}  // namespace arena::host
