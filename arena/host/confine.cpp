#include "host/confine.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <span>

namespace arena::host {

void close_descriptors_from(int first) {
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
  const long most = std::min(sysconf(_SC_OPEN_MAX), 1L << 20);
  for (int descriptor = first; descriptor < most; ++descriptor) close(descriptor);
}

void leave_terminal() {
  // Not setsid: a new session is a new scheduling group, which makes every switch to a bot slower.
  setpgid(0, 0);
  const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
  if (terminal < 0) return;
  ioctl(terminal, TIOCNOTTY);
  close(terminal);
}

bool lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  return setrlimit(resource, &limit) == 0;
}

bool drop_privileges(int user) {
  if (user >= 0) {
    const auto id = static_cast<uid_t>(user);
    if (setgroups(0, nullptr) != 0 || setresgid(id, id, id) != 0 || setresuid(id, id, id) != 0) return false;
  }
  // For a root that has no other user to become.
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  syscall(SYS_capset, &header, none.data());
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

bool apply_landlock(int ruleset) {
  return ruleset < 0 || (syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 && close(ruleset) == 0);
}

bool apply_filter(protocol::Confinement& confinement) {
  if (confinement.filter_size == 0) return true;
  const auto pid = static_cast<std::uint32_t>(getpid());
  for (sock_filter& instruction : std::span(confinement.filter).first(confinement.filter_size)) {
    if (instruction.k == protocol::Confinement::own_pid) instruction.k = pid;
  }
  const sock_fprog program{confinement.filter_size, confinement.filter.data()};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace arena::host
