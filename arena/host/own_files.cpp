#include "host/own_files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <map>
#include <string>

#include "host/replies.hpp"

namespace arena::host {
namespace {

// Each folder's entries, as the kernel gave them.
std::map<std::pair<dev_t, ino_t>, std::string> listings;

const dirent64& entry_at(const std::string& listing, std::size_t offset) {
  return *reinterpret_cast<const dirent64*>(listing.data() + offset);
}

void remember_beneath(int parent, const char* name) {
  const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY);
  if (folder < 0) return;
  struct stat status {};
  fstat(folder, &status);
  std::string& listing = listings[{status.st_dev, status.st_ino}];
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = getdents64(folder, block.data(), block.size())) > 0;)
    listing.append(block.data(), static_cast<std::size_t>(size));
  for (std::size_t offset = 0; offset < listing.size(); offset += entry_at(listing, offset).d_reclen) {
    const dirent64& entry = entry_at(listing, offset);
    const auto* inner = static_cast<const char*>(entry.d_name);
    if (entry.d_type != DT_REG && !std::string_view(inner).starts_with('.')) remember_beneath(folder, inner);
  }
  close(folder);
}

}  // namespace

void remember_listings(int levels_up) {
  std::string top = ".";
  for (int level = 0; level < levels_up; ++level) top += "/..";
  remember_beneath(AT_FDCWD, top.c_str());
}

// The descriptor's position counts the bytes that it has been given.
long list_own_folder(int descriptor, char* entries, std::size_t room) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return -EBADF;
  const auto known = listings.find({status.st_dev, status.st_ino});
  if (known == listings.end()) return -EACCES;
  const std::string& listing = known->second;
  const auto first = std::min(static_cast<std::size_t>(lseek(descriptor, 0, SEEK_CUR)), listing.size());
  std::size_t end = 0;
  while (end < listing.size() && end + entry_at(listing, end).d_reclen <= first + room)
    end += entry_at(listing, end).d_reclen;
  if (end <= first) return first < listing.size() ? -EINVAL : 0;
  lseek(descriptor, static_cast<off_t>(end), SEEK_SET);
  return static_cast<long>(listing.copy(entries, end - first, first));
}

// To enter any other appears to succeed, as it may be meant for a log.
long enter_folder(const char* path) {
  const int folder = open(path, O_RDONLY | O_DIRECTORY);
  struct stat status {};
  const bool is_own = fstat(folder, &status) == 0 && listings.contains({status.st_dev, status.st_ino});
  const long result = is_own && fchdir(folder) != 0 ? -errno : 0;
  close(folder);
  return result;
}

int open_own_file(const char* path) {
  const std::string_view name = path;
  std::array<char, PATH_MAX> folder{'.'};
  if (const std::size_t slash = name.rfind('/'); slash < folder.size() - 1)
    name.copy(folder.data(), slash + 1);
  struct stat status {};
  if (fstatat(AT_FDCWD, folder.data(), &status, 0) != 0 || !listings.contains({status.st_dev, status.st_ino}))
    return -1;
  return open(path, O_RDONLY);
}

void note_missed_file(std::string_view path) {
  // Libraries look there for all sorts of things.
  constexpr std::array systems{"/dev/", "/etc/", "/lib", "/opt/", "/proc/", "/sys/", "/usr/", "/var/"};
  if (!path.ends_with(".log") &&
      std::ranges::none_of(systems, [&](const char* folder) { return path.starts_with(folder); }))
    name_missed_file(path);
}

}  // namespace arena::host
