#pragma once

#include <string>
#include <vector>

#include "base/text/json.hpp"

namespace arena {

// Which protections are in force for bots and compilers.
struct Protections {
  bool wanted = false;  // false with --sandbox off
  bool seccomp = false;
  bool landlock = false;
  bool separate_user = false;  // possible only for root
  bool fair_clock = false;     // the kernel tells how long a process waited for a core

  // Whether a bot is kept from the user's files, by either means.
  bool protects_files() const { return landlock || separate_user; }
  bool rests_on_file_modes() const { return separate_user && !landlock; }

  // A sentence for each protection that is missing, with what follows from that.
  std::vector<std::string> warnings() const;
  Json as_json() const;
  std::string json() const;  // part of the hashes by which builds and saved grades are known
};

Protections detect_protections(bool wanted);

// 0 where Landlock is unavailable.
int landlock_version();

}  // namespace arena
