// The sandbox decides what bots and compilers may do: their system calls, their files and their user. It
// hands that to a newly started host, which confines itself.
#pragma once

#include <linux/filter.h>

#include <list>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "players/sandbox/bot_folder.hpp"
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

// What some bots may do, beyond what all may.
struct BotPolicy {
  // A system call that fails with an error, where it would otherwise be a fault.
  struct Refusal {
    std::string call;
    int error = 0;
    std::optional<int> first_argument{};
    bool operator==(const Refusal&) const = default;
  };

  std::vector<Refusal> refused{};
  std::set<fs::path> readable{};  // besides a few harmless devices
  std::set<fs::path> hidden{};    // within those
  bool has_own_folder = false;
  bool operator==(const BotPolicy&) const = default;
};

// seccomp allow-lists, compiled here so that the host only has to install them.
using Filter = std::vector<sock_filter>;
Filter bot_filter(const BotPolicy& policy);
const Filter& compiler_filter();

// What a bot was after with a forbidden call: "start a thread (clone)".
std::string describe_system_call(int number, int first_argument);

class Sandbox {
 public:
  // `secrets`, such as a rubric, stay hidden even if they lie among the system's own files.
  explicit Sandbox(const Protections& protections, std::vector<fs::path> secrets = {});

  const Protections& protections() const { return protections_; }

  // Both give false if the host has gone.
  bool confine_bots(int host_socket, const BotPolicy& policy) const;
  bool confine_compiler(int host_socket, pid_t host, const fs::path& compiler, const fs::path& workspace,
                        const fs::path& also_readable, const std::set<fs::path>& also_runnable) const;

  // A copy of a bot's files, which lasts as long as the result.
  std::shared_ptr<const BotFolder> make_folder(const std::vector<SourceFile>& files,
                                               const std::string& main) const;
  // A host may read every bot's folder, so each of its bots takes on these rules too. None without Landlock.
  std::optional<FileRules> rules_within(const BotFolder& folder, const BotPolicy& policy) const;

  // Whether bots could read the file, or anything in the folder, with only file modes to stop them.
  bool is_exposed(const fs::path& path) const;

 private:
  struct BotRules {
    BotPolicy policy;
    Filter filter;
    std::optional<FileRules> files;
  };

  BotRules make_bot_rules(const BotPolicy& policy) const;
  const std::shared_ptr<const BotFolders>& folders() const;

  Protections protections_;
  std::vector<fs::path> hidden_;
  mutable std::mutex mutex_;
  mutable std::list<BotRules> bot_rules_;  // each made when first needed
  mutable std::once_flag makes_folders_;
  mutable std::shared_ptr<const BotFolders> folders_;
};

}  // namespace arena
