#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "host/confine.hpp"
#include "host/host.hpp"
#include "host/replies.hpp"

namespace arena::host {
namespace {

using protocol::CompilerEnd;
using protocol::CompilerLimits;

struct GroupActivity {
  double seconds = 0;  // of processor time
  bool asleep = true;
  bool stopped = false;  // from outside, since a compiler can send no signal
};

GroupActivity activity_of(pid_t group) {
  GroupActivity activity;
  bool seen = false;
  std::error_code error;
  for (const auto& process : std::filesystem::directory_iterator("/proc", error)) {
    const auto pid = static_cast<pid_t>(std::atol(process.path().filename().c_str()));
    if (pid <= 0 || getpgid(pid) != group) continue;
    std::string line;
    if (!std::getline(std::ifstream(process.path() / "stat"), line)) continue;
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string state;
    fields >> state;
    seen = true;
    // Waiting for a slow disk is state D, and no fault of the source.
    activity.asleep = activity.asleep && (state == "S" || state == "Z");
    activity.stopped = activity.stopped || state == "T";
    // Fields 14 to 17: its own time and its finished children's.
    double value = 0;
    for (int field = 4; field <= 17 && fields >> value; ++field) {
      if (field >= 14) activity.seconds += value / static_cast<double>(sysconf(_SC_CLK_TCK));
    }
  }
  activity.asleep = activity.asleep && seen;
  return activity;
}

[[noreturn]] void become_compiler(char** command, protocol::Confinement& confinement, int ruleset,
                                  const CompilerLimits& limits) {
  const int control = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
  sigset_t none;
  sigemptyset(&none);
  const bool ready =
      setpgid(0, 0) == 0 && sigprocmask(SIG_SETMASK, &none, nullptr) == 0 &&
      dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) == 0 && lower_limit(RLIMIT_CORE, 0) &&
      lower_limit(RLIMIT_AS, static_cast<rlim_t>(limits.memory)) &&
      lower_limit(RLIMIT_FSIZE, static_cast<rlim_t>(limits.file_size)) &&
      lower_limit(RLIMIT_CPU, static_cast<rlim_t>(limits.seconds) + 5) &&
      (!confinement.limits || drop_privileges(confinement.user)) && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
      apply_landlock(ruleset) && apply_filter(confinement);
  if (ready) execv(command[0], command);
  const CompilerEnd end{CompilerEnd::not_started, errno};
  leave(write(control, &end, sizeof end) == sizeof end ? 126 : 127);
}

CompilerEnd watch_compiler(pid_t compiler, int child_signals, const CompilerLimits& limits) {
  constexpr int looks_per_second = 4;
  constexpr int longest_sleep = 3 * looks_per_second;
  constexpr int wall_factor = 40;
  double seconds_seen = 0;
  for (int looks = 0, looks_asleep = 0;;) {
    std::array<pollfd, 2> events{{{STDIN_FILENO, POLLIN, 0}, {child_signals, POLLIN, 0}}};
    poll(events.data(), events.size(), 1000 / looks_per_second);
    signalfd_siginfo ignored{};
    while (read(child_signals, &ignored, sizeof ignored) > 0) {
    }
    // It stays a zombie for now, so that its group's number cannot pass to another process.
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(compiler), &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == compiler || events[0].revents != 0) return {};

    // Messages left unread mean that the arena is paused, and that the compiler may be waiting for it.
    int unread = 0;
    const bool held_up = ioctl(STDOUT_FILENO, FIONREAD, &unread) == 0 && unread > 0;
    const GroupActivity activity = activity_of(compiler);
    if (activity.stopped || (held_up && activity.asleep)) continue;
    ++looks;
    looks_asleep = activity.asleep && activity.seconds <= seconds_seen ? looks_asleep + 1 : 0;
    seconds_seen = activity.seconds;
    if (looks_asleep > longest_sleep) return {CompilerEnd::stalled};
    if (activity.seconds > limits.seconds || looks > limits.seconds * looks_per_second * wall_factor) {
      return {CompilerEnd::out_of_time};
    }
  }
}

}  // namespace

int supervise_compiler(char** command) {
  leave_terminal();
  sigset_t blocked;
  sigfillset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);

  static protocol::Confinement confinement;
  int ruleset = -1;
  CompilerLimits limits;
  if (!protocol::receive_packet(STDIN_FILENO, confinement, {&ruleset, 1})) return 1;
  if (!protocol::receive_packet(STDIN_FILENO, limits)) return 1;

  sigset_t children;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  const int child_signals = signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t compiler = child_signals < 0 ? -1 : fork();
  if (compiler == 0) become_compiler(command, confinement, ruleset, limits);

  CompilerEnd end{CompilerEnd::not_started, errno};
  if (compiler > 0) {
    setpgid(compiler, compiler);
    end = watch_compiler(compiler, child_signals, limits);
    kill(-compiler, SIGKILL);
    waitpid(compiler, &end.detail, 0);
    while (wait(nullptr) > 0) {
    }
  }
  return protocol::send_packet(STDIN_FILENO, end) ? 0 : 1;
}

}  // namespace arena::host
