#include "players/sandbox/bot_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <random>

#include "players/sources/names.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

constexpr std::string_view folders_prefix = "arena-bots-";
// Others may pass through it, but not list it. It has this mode only once it is locked.
constexpr mode_t passable = 0711;

Descriptor lock_if_free(const fs::path& folder) {
  Descriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  return opened && flock(opened.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(opened) : Descriptor();
}

void remove_abandoned(const fs::path& parent) {
  std::error_code ignored;
  for (fs::directory_iterator entry(parent, ignored), end; entry != end; entry.increment(ignored)) {
    struct stat status {};
    if (!entry->path().filename().string().starts_with(folders_prefix) ||
        lstat(entry->path().c_str(), &status) != 0 || status.st_uid != geteuid() ||
        (status.st_mode & ALLPERMS) != passable)
      continue;
    if (const Descriptor lock = lock_if_free(entry->path())) fs::remove_all(entry->path(), ignored);
  }
}

}  // namespace

BotFolders::BotFolders(const fs::path& parent)
    : folder_(fs::weakly_canonical(parent), folders_prefix), lock_(lock_if_free(path())) {
  fs::permissions(path(), fs::perms{passable});
  remove_abandoned(parent);
}

BotFolder::BotFolder(std::shared_ptr<const BotFolders> all, const std::vector<SourceFile>& files,
                     const std::string& main)
    : all_(std::move(all)), depth_(static_cast<int>(std::ranges::count(main, '/'))) {
  std::random_device chance;
  top_ = all_->path() / fmt::format("{:08x}{:08x}{:08x}{:08x}", chance(), chance(), chance(), chance());
  start_ = top_ / folder_prefix(main);
  write_temporary_folder(top_, files);
  make_folders(start_);
  fs::permissions(top_, fs::perms{0755});
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top_))
    fs::permissions(entry, entry.is_directory() ? fs::perms{0755} : fs::perms{0444});
}

BotFolder::~BotFolder() {
  std::error_code ignored;
  fs::remove_all(top_, ignored);
}

}  // namespace arena
