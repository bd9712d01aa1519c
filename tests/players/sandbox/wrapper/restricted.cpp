// restricted USER landlock|no-landlock[,no-clone-parent] PROGRAM ARGUMENT...
// Runs a program as that user (-1 stays the same one), and if asked as on a kernel without Landlock, or
// without CLONE_PARENT.
#include <grp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

bool hide_landlock() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  for (const int call : {SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self}) {
    if (seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0) != 0) return false;
  }
  return seccomp_load(filter) == 0;
}

bool hide_clone_parent() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  const scmp_arg_cmp when{0, SCMP_CMP_MASKED_EQ, CLONE_PARENT, CLONE_PARENT};
  return seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EINVAL), SYS_clone, 1, &when) == 0 &&
         seccomp_load(filter) == 0;
}

bool become(int user) {
  const auto id = static_cast<uid_t>(user);
  return user < 0 || (setgroups(0, nullptr) == 0 && setgid(id) == 0 && setuid(id) == 0);
}

}  // namespace

int main(int argc, char** argv) {
  // What the test runner left open would count against a low limit on descriptors.
  for (int descriptor = 3; descriptor < 64; ++descriptor) close(descriptor);
  if (argc > 3 && become(std::atoi(argv[1])) &&
      (std::string_view(argv[2]).starts_with("landlock") || hide_landlock()) &&
      (!std::string_view(argv[2]).ends_with("no-clone-parent") || hide_clone_parent())) {
    execv(argv[3], argv + 3);
  }
  std::perror("restricted");
  return 125;
}
