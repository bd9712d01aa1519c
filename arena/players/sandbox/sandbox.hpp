// The sandbox decides what bots and compilers may do: their system calls, their files and their user. It
// hands that to a newly started host, which confines itself.
#pragma once

#include <linux/filter.h>

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "players/sandbox/file_rules.hpp"
#include "players/sandbox/protections.hpp"

namespace arena {

// Under root, bots run as nobody, and each compiler under an id of its own from a range that systemd
// reserves for passing users: compilers that shared an id could read each other's files through /proc.
constexpr int bot_user = 65534;
constexpr int first_compiler_user = 61184;
constexpr int compiler_users = 4096;

// Where the C and C++ libraries are: the folders that this program got its own from, and clang's.
std::set<fs::path> standard_library_folders();

// The folder that holds a compiler's bin, lib and include.
fs::path compiler_prefix(const fs::path& compiler);

// seccomp allow-lists, compiled once here so that the host only has to install them.
const std::vector<sock_filter>& bot_filter();
const std::vector<sock_filter>& python_filter();
const std::vector<sock_filter>& compiler_filter();

// What a bot was after with a forbidden call: "start a thread (clone)".
std::string describe_system_call(int number, int first_argument);

// What the bots of one runtime may do.
struct BotPolicy {
  const std::vector<sock_filter>& (*filter)();
  std::set<fs::path> (*readable)();  // besides a few harmless devices
};

class Sandbox {
 public:
  // `secrets`, such as a rubric, stay hidden even if they lie among the system's own files.
  explicit Sandbox(const Protections& protections, std::vector<fs::path> secrets = {});

  const Protections& protections() const { return protections_; }

  // Both give false if the host has gone.
  bool confine_bots(int host_socket, const BotPolicy& policy) const;
  bool confine_compiler(int host_socket, pid_t host, const fs::path& compiler, const fs::path& workspace,
                        const fs::path& also_readable, const std::set<fs::path>& also_runnable) const;

  // Whether bots could read the file, or anything in the folder, with only file modes to stop them.
  bool is_exposed(const fs::path& path) const;

 private:
  Protections protections_;
  std::vector<fs::path> hidden_;
  mutable std::mutex mutex_;
  mutable std::map<const BotPolicy*, std::optional<FileRules>> bot_rules_;  // each made when first needed
};

}  // namespace arena
