#include "players/sandbox/protections.hpp"

#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "players/sandbox/sandbox.hpp"

namespace arena {
namespace {

bool id_is_mapped(const char* map, long id) {
  std::ifstream ranges(map);
  if (!ranges) return true;  // a kernel without user namespaces has every id
  for (long inside = 0, outside = 0, count = 0; ranges >> inside >> outside >> count;) {
    if (id >= inside && id < inside + count) return true;
  }
  return false;
}

bool can_change_user() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> held{};
  constexpr unsigned needed =
      1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_CHOWN | 1U << CAP_KILL | 1U << CAP_DAC_OVERRIDE;
  if (geteuid() != 0 || syscall(SYS_capget, &header, held.data()) != 0 ||
      (held[0].effective & needed) != needed)
    return false;
  const std::array ids{bot_user, first_compiler_user, first_compiler_user + compiler_users - 1};
  return std::all_of(ids.begin(), ids.end(), [](int id) {
    return id_is_mapped("/proc/self/uid_map", id) && id_is_mapped("/proc/self/gid_map", id);
  });
}

bool reports_waiting() {
  std::ifstream statistics("/proc/self/schedstat");
  if (!statistics && (errno == EMFILE || errno == ENFILE)) fail_machine("cannot open /proc/self/schedstat");
  long long ran = 0;
  long long waited = 0;
  long long turns = 0;
  return statistics >> ran >> waited >> turns && turns > 0;
}

}  // namespace

int landlock_version() {
  return static_cast<int>(
      std::max(0L, syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION)));
}

Protections detect_protections(bool wanted) {
  Protections found{.wanted = wanted, .fair_clock = reports_waiting()};
  if (!wanted) return found;
  // A kernel that has filters gets as far as finding that this one is null.
  found.seccomp = prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, nullptr) != 0 && errno == EFAULT;
  found.landlock = landlock_version() > 0;
  found.separate_user = can_change_user();
  return found;
}

std::vector<std::string> Protections::warnings() const {
  std::vector<std::string> missing;
  if (!wanted)
    missing.emplace_back("the sandbox is off: bots and the compiler run unconfined, with all your rights");
  if (wanted && !seccomp)
    missing.emplace_back("seccomp is unavailable: bots can use the network and signal other processes");
  if (wanted && !landlock) {
    missing.emplace_back(
        separate_user ? "Landlock is unavailable: bots and the compiler run as a separate user, and can "
                        "read whatever every user may read"
                      : "Landlock is unavailable: files cannot be protected, so bots and the compiler "
                        "can read whatever you can");
  }
  if (wanted && !separate_user && geteuid() == 0) {
    missing.emplace_back(
        "no separate user is available: bots run under root's id, though without its privileges");
  }
  if (!fair_clock) {
    missing.emplace_back(
        "this kernel does not report waiting for a core: bots are charged processor time, and a "
        "sleeping bot is stopped only by the wall limit");
  }
  return missing;
}

Json Protections::as_json() const {
  return {{"sandbox", wanted},
          {"seccomp", seccomp},
          {"landlock", landlock},
          {"separate_user", separate_user},
          {"fair_clock", fair_clock}};
}

std::string Protections::json() const { return text::json_line(as_json()); }

}  // namespace arena
