#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/system/descriptor.hpp"
#include "base/system/errors.hpp"
#include "host/protocol.hpp"
#include "players/sandbox/sandbox.hpp"

namespace arena {
namespace {

using Calls = std::initializer_list<const char*>;

scmp_arg_cmp is(unsigned argument, scmp_datum_t value) { return {argument, SCMP_CMP_EQ, value, 0}; }
scmp_arg_cmp is_not(unsigned argument, scmp_datum_t value) { return {argument, SCMP_CMP_NE, value, 0}; }
scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class FilterBuilder {
 public:
  explicit FilterBuilder(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    if (!context_) throw MachineError("cannot start a seccomp filter");
    // An old kernel refuses this, and then kills the thread, which is all of the process.
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  }

  void allow(Calls calls, const std::vector<scmp_arg_cmp>& when = {}) { add(SCMP_ACT_ALLOW, calls, when); }
  void refuse(unsigned error, Calls calls, const std::vector<scmp_arg_cmp>& when = {}) {
    add(SCMP_ACT_ERRNO(error), calls, when);
  }

  Filter compile() const {
    const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
    if (!file) fail_machine("cannot compile a seccomp filter");
    if (const int result = seccomp_export_bpf(context_.get(), file.get()); result != 0) {
      fail_machine("cannot compile a seccomp filter", -result);
    }
    Filter program(protocol::Confinement().filter.size());
    const ssize_t size = pread(file.get(), program.data(), program.size() * sizeof(sock_filter), 0);
    if (size <= 0 || size != lseek(file.get(), 0, SEEK_END))
      throw MachineError("cannot read back a seccomp filter");
    program.resize(static_cast<std::size_t>(size) / sizeof(sock_filter));
    return program;
  }

 private:
  void add(std::uint32_t action, Calls calls, const std::vector<scmp_arg_cmp>& when) {
    for (const char* call : calls) {
      const int number = seccomp_syscall_resolve_name(call);
      if (number < 0) continue;  // not on this architecture
      const int result = seccomp_rule_add_array(context_.get(), action, number,
                                                static_cast<unsigned>(when.size()), when.data());
      if (result != 0) fail_machine(std::string("cannot add a seccomp rule for ") + call, -result);
    }
  }

  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

// Files open for reading only, so nothing is written even without Landlock. Any other opening is left to the
// host, which hands out its sink: see host/discarded_files.hpp. So are listings: see host/own_files.hpp.
void add_file_rules(FilterBuilder& filter) {
  constexpr unsigned not_plain_reading = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC | O_PATH;
  filter.allow({"open"}, {masked(1, not_plain_reading, 0)});
  filter.allow({"openat"}, {masked(2, not_plain_reading, 0)});
  filter.allow({"read", "readv", "pread64", "write", "writev", "pwrite64", "lseek", "dup", "dup2", "dup3",
                "stat", "lstat", "fstat", "newfstatat", "access", "faccessat", "faccessat2", "getcwd",
                "fchdir"});
  filter.allow({"close"}, {is_not(0, protocol::sink_descriptor)});
  filter.refuse(0, {"close"}, {is(0, protocol::sink_descriptor)});
  // Other commands could take locks, which two bots could talk through, or aim SIGIO at another process.
  for (const scmp_datum_t command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL})
    filter.allow({"fcntl"}, {is(1, command)});
  // What goes with keeping a log appears to succeed.
  filter.refuse(
      0, {"mkdir",    "mkdirat",   "rmdir",     "unlink", "unlinkat",  "rename",    "renameat", "renameat2",
          "truncate", "ftruncate", "fallocate", "fsync",  "fdatasync", "sync",      "flock",    "umask",
          "chmod",    "fchmod",    "fchmodat",  "utime",  "utimes",    "futimesat", "utimensat"});
  filter.refuse(EACCES, {"openat2", "statx", "statfs", "fstatfs", "mknod", "mknodat", "link", "linkat",
                         "symlink", "symlinkat", "chown", "lchown", "fchown", "fchownat", "setxattr",
                         "lsetxattr", "fsetxattr", "removexattr"});
  // Nothing seems to be a link, which lets a bot make the paths of its own files absolute.
  filter.refuse(EINVAL, {"readlink", "readlinkat"});
  filter.refuse(ENOTTY, {"ioctl"});
}

void add_signal_rules(FilterBuilder& filter) {
  // A bot may signal itself, but the host acts out SIGKILL (9) and the stops (19 to 22) for it. So one that
  // is really killed or stopped is the machine's doing. These are the others, as first and count.
  for (const auto& [first, count] : {std::pair<scmp_datum_t, scmp_datum_t>{0, 8},
                                     {8, 1},
                                     {10, 2},
                                     {12, 4},
                                     {16, 2},
                                     {18, 1},
                                     {23, 1},
                                     {24, 8},
                                     {32, 32},
                                     {64, 1}}) {
    const scmp_arg_cmp itself = is(0, protocol::Confinement::own_pid);
    filter.allow({"kill", "tkill"}, {itself, masked(1, ~(count - 1), first)});
    filter.allow({"tgkill"}, {itself, masked(2, ~(count - 1), first)});
  }
  filter.allow(
      {"rt_sigreturn", "sigaltstack", "restart_syscall", "pause", "rt_sigsuspend", "alarm", "setitimer"});
  // The host's SIGSYS handler names what was tried, so a bot may neither replace it nor, as glibc often does,
  // block it. Both requests appear to succeed; the host answers one that asks for the earlier mask.
  constexpr scmp_datum_t int_bits = 0xFFFFFFFF;
  filter.refuse(0, {"rt_sigaction"}, {masked(0, int_bits, SIGSYS)});
  filter.allow({"rt_sigaction"}, {{0, SCMP_CMP_LT, SIGSYS, 0}});
  filter.allow({"rt_sigaction"}, {masked(0, int_bits & ~scmp_datum_t{31}, 32)});
  filter.allow({"rt_sigaction"}, {masked(0, int_bits, 64)});
  filter.refuse(0, {"rt_sigprocmask"}, {is(0, SIG_BLOCK), is_not(1, 0), is(2, 0)});
  filter.allow({"rt_sigprocmask"}, {is(0, SIG_BLOCK), is(1, 0)});
  filter.allow({"rt_sigprocmask"}, {is_not(0, SIG_BLOCK)});
}

// A compiler starts programs and writes files. It gets no sockets or signals, and cannot leave its group.
Filter compile_compiler_filter() {
  FilterBuilder filter(SCMP_ACT_ERRNO(ENOSYS));
  filter.allow({"read",       "readv",     "pread64",   "write",     "writev",     "pwrite64",   "lseek",
                "open",       "openat",    "close",     "dup",       "dup2",       "dup3",       "pipe",
                "pipe2",      "fcntl",     "stat",      "lstat",     "fstat",      "newfstatat", "statx",
                "statfs",     "fstatfs",   "access",    "faccessat", "faccessat2", "readlink",   "readlinkat",
                "getdents64", "getcwd",    "umask",     "unlink",    "unlinkat",   "rename",     "renameat",
                "renameat2",  "ftruncate", "fallocate", "poll",      "ppoll"});
  filter.allow({"fork", "vfork", "clone", "execve", "wait4", "waitid", "exit", "exit_group", "arch_prctl",
                "set_tid_address", "set_robust_list", "rseq", "futex", "rt_sigaction", "rt_sigprocmask",
                "rt_sigreturn", "sigaltstack"});
  filter.allow({"brk",           "mmap",         "munmap", "mremap",    "mprotect",
                "madvise",       "getrandom",    "getpid", "getppid",   "gettid",
                "getuid",        "geteuid",      "getgid", "getegid",   "uname",
                "sysinfo",       "getrusage",    "times",  "getrlimit", "sched_getaffinity",
                "clock_gettime", "gettimeofday", "time"});
  // Refused a process, g++ sleeps and tries again, which would look like a source that stalls it.
  filter.refuse(0, {"nanosleep", "clock_nanosleep"});
  filter.allow({"prlimit64"}, {is(0, 0)});
  // The linker marks its output executable, which a library need not be.
  filter.refuse(0, {"chmod", "fchmod", "fchmodat"});
  filter.refuse(ENOTTY, {"ioctl"});
  return filter.compile();
}

}  // namespace

Filter bot_filter(const BotPolicy& policy) {
  FilterBuilder filter(SCMP_ACT_TRAP);
  for (const auto& [call, error, first_argument] : policy.refused) {
    std::vector<scmp_arg_cmp> when;
    if (first_argument) when.push_back(is(0, static_cast<scmp_datum_t>(*first_argument)));
    filter.refuse(static_cast<unsigned>(error), {call.c_str()}, when);
  }
  add_file_rules(filter);
  add_signal_rules(filter);
  filter.allow({"brk", "mmap", "munmap", "mremap", "mprotect", "madvise", "exit", "exit_group"});
  filter.allow({"clock_gettime", "clock_getres", "gettimeofday", "time", "times", "getrusage", "nanosleep",
                "clock_nanosleep", "poll", "ppoll", "select", "pselect6", "sched_yield"});
  filter.allow({"getrandom", "getpid", "getppid", "gettid", "getuid", "geteuid", "getgid", "getegid", "uname",
                "sysinfo", "getrlimit", "getcpu", "sched_getaffinity"});
  filter.allow({"futex"}, {masked(1, FUTEX_PRIVATE_FLAG, FUTEX_PRIVATE_FLAG)});
  filter.allow({"prlimit64"}, {is(0, 0), is(2, 0)});
  // Asking for a larger stack is boilerplate, so it appears to succeed.
  filter.refuse(0, {"prlimit64"}, {is(0, 0), is_not(2, 0)});
  filter.refuse(0, {"setrlimit"});
  filter.refuse(EPERM, {"prctl", "getpriority", "setpriority", "sched_setaffinity"});
  // Its arguments are out of a filter's sight; the C library falls back to clone.
  filter.refuse(ENOSYS, {"clone3"});
  return filter.compile();
}

const Filter& compiler_filter() {
  static const Filter filter = compile_compiler_filter();
  return filter;
}

std::string describe_system_call(int number, int first_argument) {
  const std::unique_ptr<char, void (*)(void*)> known(
      seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number), std::free);
  const std::string name = known ? known.get() : "number " + std::to_string(number);
  const auto among = [&](Calls calls) { return std::find(calls.begin(), calls.end(), name) != calls.end(); };
  std::string aim = "use the system call " + name;
  if (among({"clone", "fork", "vfork"})) aim = "start a process";
  if (among({"clone"}) && (first_argument & CLONE_THREAD) != 0) aim = "start a thread";
  if (among({"execve", "execveat"})) aim = "run another program";
  if (among({"pipe", "pipe2"})) aim = "open a pipe, as to another process";
  if (among({"socket", "socketpair", "connect", "bind"})) aim = "open a network socket";
  if (among({"kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_open",
             "pidfd_send_signal"})) {
    aim = "signal another process";
  }
  if (among({"ptrace", "process_vm_readv", "process_vm_writev"})) aim = "trace another process";
  return aim;
}

}  // namespace arena
