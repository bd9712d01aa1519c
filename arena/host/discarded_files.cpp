#include "host/discarded_files.hpp"

#include <fcntl.h>
#include <sys/syscall.h>

#include "host/own_files.hpp"
#include "host/protocol.hpp"

namespace arena::host {
namespace {

// All files share one descriptor, so a bot that never closes its log does not run out of them.
long answer_open(std::uintptr_t path, std::uintptr_t flags) {
  const auto* name = reinterpret_cast<const char*>(path);  // NOLINT(performance-no-int-to-ptr)
  if (name == nullptr) return -EFAULT;
  // As std::fstream and SQLite do, though they may only read.
  if ((flags & (O_RDWR | O_TRUNC | O_APPEND | O_EXCL | O_PATH | O_DIRECTORY)) == O_RDWR) {
    if (const int own = open_own_file(name); own >= 0) return own;
  }
  const bool makes_a_file = (flags & (O_CREAT | O_TRUNC)) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  // Otherwise it is after what the file holds, and must not take that to be nothing.
  const bool is_for_writing = makes_a_file || (flags & O_WRONLY) != 0 || std::strcmp(name, "/dev/null") == 0;
  return is_for_writing && (flags & O_PATH) == 0 ? protocol::sink_descriptor : -EACCES;
}

}  // namespace

std::optional<long> answer_file_call(int call, const CallArguments& arguments) {
#if defined(SYS_open)
  if (call == SYS_open) return answer_open(arguments[0], arguments[1]);
  if (call == SYS_creat) return answer_open(arguments[0], O_CREAT);
#endif
  if (call == SYS_openat) return answer_open(arguments[1], arguments[2]);
  // NOLINTBEGIN(performance-no-int-to-ptr)
  if (call == SYS_chdir) return enter_folder(reinterpret_cast<const char*>(arguments[0]));
  if (call == SYS_getdents64)
    return list_own_folder(static_cast<int>(arguments[0]), reinterpret_cast<char*>(arguments[1]),
                           static_cast<unsigned>(arguments[2]));
  // NOLINTEND(performance-no-int-to-ptr)
  // No lock is taken, as two bots could talk through one.
  if (call == SYS_fcntl && (arguments[1] == F_SETLK || arguments[1] == F_SETLKW)) return 0;
  if (call == SYS_fcntl) return arguments[0] == protocol::sink_descriptor ? 0 : -EACCES;
  return std::nullopt;
}

}  // namespace arena::host
