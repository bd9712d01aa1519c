#include "players/sandbox/sandbox.hpp"

#include <link.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "host/protocol.hpp"

namespace arena {
namespace {

bool send_confinement(int socket, const Protections& protections, int user, const Filter& filter,
                      const std::optional<FileRules>& rules) {
  protocol::Confinement confinement{getpid(), protections.separate_user ? user : -1, protections.wanted};
  confinement.filter_size = static_cast<std::uint16_t>(filter.size());
  std::ranges::copy(filter, confinement.filter.begin());
  const int ruleset = rules ? rules->descriptor() : -1;
  return protocol::send_packet(socket, confinement, {&ruleset, rules ? 1U : 0U});
}

void give_folder_to(const fs::path& folder, int user) {
  const auto give = [&](const fs::path& path) {
    const auto id = static_cast<uid_t>(user);
    if (lchown(path.c_str(), id, id) != 0)
      fail_machine("cannot hand " + path.string() + " to the compiler's user");
  };
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) give(entry.path());
  give(folder);
}

bool is_confined_id(unsigned id) {
  return id == bot_user || (id >= first_compiler_user && id < first_compiler_user + compiler_users);
}

// `right` is one of the bits for others.
bool bots_may(const fs::path& path, mode_t right) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  const mode_t rights = right | (is_confined_id(status.st_uid) ? right << 6 : 0) |
                        (is_confined_id(status.st_gid) ? right << 3 : 0);
  return (status.st_mode & rights) != 0;
}

bool holds_readable_file(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return bots_may(path, S_IROTH);
  return bots_may(path, S_IXOTH) &&
         std::ranges::any_of(fs::directory_iterator(path, error), [&](const fs::directory_entry& entry) {
           return !entry.is_symlink(error) && holds_readable_file(entry);
         });
}

bool bots_may_reach(const fs::path& real) {
  for (fs::path folder = real; folder.has_relative_path();) {
    folder = folder.parent_path();
    if (!bots_may(folder, S_IXOTH)) return false;
  }
  return true;
}

void allow_policy(FileRules& rules, const BotPolicy& policy) {
  for (const fs::path& path : policy.readable) rules.allow_reading(path);
  for (const char* file : {"/etc/ld.so.cache", "/dev/null", "/dev/urandom", "/dev/random"})
    rules.allow_reading(file);
}

}  // namespace

std::set<fs::path> standard_library_folders() {
  std::set<fs::path> folders;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        const fs::path path = library->dlpi_name;
        const std::string name = path.filename().string();
        if (name.starts_with("libc.so") || name.starts_with("libstdc++.so")) {
          static_cast<std::set<fs::path>*>(found)->insert(path.parent_path());
        }
        return 0;
      },
      &folders);
  std::error_code error;
  for (const fs::path& folder : std::set(folders)) {
    const fs::path clang_runtime = fs::canonical(folder / "libc++.so.1", error);
    if (!error) folders.insert(clang_runtime.parent_path());
  }
  return folders;
}

fs::path compiler_prefix(const fs::path& compiler) {
  return fs::canonical(compiler).parent_path().parent_path();
}

Sandbox::Sandbox(const Protections& protections, std::vector<fs::path> secrets)
    : protections_(protections), hidden_(std::move(secrets)) {
  hidden_.insert(hidden_.end(),
                 {installation::program(), installation::private_folder(), installation::data_folder()});
  if (protections_.rests_on_file_modes()) umask(077);
  // A bot that runs as this user, with nothing else to stop it, could read the arena's memory through /proc.
  if (protections_.wanted && !protections_.protects_files()) prctl(PR_SET_DUMPABLE, 0);
}

Sandbox::BotRules Sandbox::make_bot_rules(const BotPolicy& policy) const {
  BotRules rules{policy, protections_.seccomp ? bot_filter(policy) : Filter()};
  if (!protections_.landlock) return rules;
  std::vector<fs::path> hidden = hidden_;
  hidden.insert(hidden.end(), policy.hidden.begin(), policy.hidden.end());
  FileRules& files = rules.files.emplace(hidden);
  allow_policy(files, policy);
  if (policy.has_own_folder) files.allow_browsing(folders()->path());
  return rules;
}

// The user's own temporary folder may be closed to the bots' user.
const std::shared_ptr<const BotFolders>& Sandbox::folders() const {
  std::call_once(makes_folders_, [&] {
    const fs::path usual = fs::canonical(TemporaryFolder().path()).parent_path();
    const bool is_open = !protections_.separate_user || bots_may_reach(usual / "bots");
    folders_ = std::make_shared<const BotFolders>(is_open ? usual : "/tmp");
  });
  return folders_;
}

std::shared_ptr<const BotFolder> Sandbox::make_folder(const std::vector<SourceFile>& files,
                                                      const std::string& main) const {
  return std::make_shared<const BotFolder>(folders(), files, main);
}

std::optional<FileRules> Sandbox::rules_within(const BotFolder& folder, const BotPolicy& policy) const {
  if (!protections_.landlock) return std::nullopt;
  FileRules rules({folders()->path()});
  allow_policy(rules, policy);
  rules.allow_browsing(folder.top());
  return rules;
}

bool Sandbox::confine_bots(int host_socket, const BotPolicy& policy) const {
  const std::lock_guard lock(mutex_);
  auto rules = std::ranges::find(bot_rules_, policy, &BotRules::policy);
  if (rules == bot_rules_.end()) rules = bot_rules_.insert(rules, make_bot_rules(policy));
  return send_confinement(host_socket, protections_, bot_user, rules->filter, rules->files);
}

bool Sandbox::confine_compiler(int host_socket, pid_t host, const fs::path& compiler,
                               const fs::path& workspace, const fs::path& also_readable,
                               const std::set<fs::path>& also_runnable) const {
  const int user = first_compiler_user + host % compiler_users;
  if (protections_.separate_user) give_folder_to(workspace, user);
  std::optional<FileRules> rules;
  if (protections_.landlock) {
    rules.emplace(hidden_);
    for (const char* folder :
         {"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec/gcc", "/usr/include",
          "/usr/local/include", "/etc/ld.so.cache"}) {
      rules->allow_running(folder);
    }
    // A compiler from elsewhere, such as a cluster's module, brings its own folders.
    const fs::path prefix = compiler_prefix(compiler);
    rules->allow_running(compiler);
    if (prefix != "/usr" && prefix != "/") {
      for (const char* folder : {"bin", "lib", "lib64", "libexec", "include", "x86_64-conda-linux-gnu",
                                 "aarch64-conda-linux-gnu"}) {
        rules->allow_running(prefix / folder);
      }
    }
    for (const fs::path& path : also_runnable) rules->allow_running(path);
    if (!also_readable.empty()) rules->allow_reading(also_readable);
    rules->allow_writing("/dev/null");
    rules->allow_writing(workspace);
  }
  return send_confinement(host_socket, protections_, user,
                          protections_.seccomp ? compiler_filter() : Filter(), rules);
}

bool Sandbox::is_exposed(const fs::path& path) const {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return !error && protections_.rests_on_file_modes() && bots_may_reach(real) && holds_readable_file(real);
}

}  // namespace arena
