#include "players/sandbox/file_rules.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "players/sandbox/protections.hpp"

namespace arena {
namespace {

// Newer than the oldest headers that this builds with.
constexpr std::uint64_t right_to_refer = 1U << 13;
constexpr std::uint64_t right_to_truncate = 1U << 14;

constexpr std::uint64_t rights_on_a_file = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                           LANDLOCK_ACCESS_FS_WRITE_FILE | right_to_truncate;

}  // namespace

FileRules::FileRules(const std::vector<fs::path>& hidden) {
  std::error_code ignored;
  for (const fs::path& path : hidden) hidden_.push_back(fs::weakly_canonical(fs::absolute(path), ignored));
  const int version = landlock_version();
  known_rights_ =
      (right_to_refer - 1) | (version >= 2 ? right_to_refer : 0) | (version >= 3 ? right_to_truncate : 0);
  ruleset_ = Descriptor(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &known_rights_, sizeof known_rights_, 0)));
  if (!ruleset_) fail_machine("cannot make a Landlock ruleset");
}

void FileRules::allow_reading(const fs::path& path) {
  allow_around_hidden(path, LANDLOCK_ACCESS_FS_READ_FILE);
}

void FileRules::allow_browsing(const fs::path& path) {
  allow_around_hidden(path, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
}

void FileRules::allow_running(const fs::path& path) {
  allow_around_hidden(
      path, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE);
}

void FileRules::allow_writing(const fs::path& path) {
  allow(path, (rights_on_a_file & ~LANDLOCK_ACCESS_FS_EXECUTE) | LANDLOCK_ACCESS_FS_READ_DIR |
                  LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE | right_to_refer);
}

// Landlock can only allow, so a folder that holds something hidden is allowed piece by piece.
void FileRules::allow_around_hidden(const fs::path& path, std::uint64_t rights) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error || std::count(hidden_.begin(), hidden_.end(), real) > 0) return;
  const std::string inside = real.string() + '/';
  const auto is_inside = [&](const fs::path& secret) { return secret.native().starts_with(inside); };
  if (std::none_of(hidden_.begin(), hidden_.end(), is_inside)) return allow(real, rights);
  const fs::directory_iterator entries(real, error);
  if (error && error != std::errc::permission_denied)
    fail_machine("cannot list " + real.string(), error.value());
  for (const fs::directory_entry& entry : entries) {
    if (!entry.is_symlink(error)) allow_around_hidden(entry.path(), rights);
  }
}

void FileRules::allow(const fs::path& path, std::uint64_t rights) {
  const Descriptor opened(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!opened && (errno == ENOENT || errno == EACCES)) return;
  struct stat status {};
  if (!opened || fstat(opened.get(), &status) != 0) fail_machine("cannot open " + path.string());
  const landlock_path_beneath_attr rule{
      rights & known_rights_ & (S_ISDIR(status.st_mode) ? rights : rights_on_a_file), opened.get()};
  if (syscall(SYS_landlock_add_rule, ruleset_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    fail_machine("cannot add a Landlock rule for " + path.string());
  }
}

}  // namespace arena
