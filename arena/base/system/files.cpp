#include "base/system/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdlib>
#include <random>

#include "base/system/errors.hpp"

namespace arena {
namespace {

fs::path system_temporary_folder() {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  return error ? fs::path("/tmp") : folder;
}

// Some file systems have nothing to flush, and say so with EINVAL.
bool flush(const Descriptor& file) { return fsync(file.get()) == 0 || errno == EINVAL; }

void replace_file(const fs::path& path, std::string_view bytes, mode_t mode, bool is_lasting) {
  // Not named by a process or thread id, which repeats among containers and nodes that share a folder.
  std::random_device chance;
  const fs::path draft = path.parent_path() / fmt::format("{}{:08x}{:08x}", draft_prefix, chance(), chance());
  Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  // A network file system may tell of a full disk only on closing.
  if (!file || !write_all(file.get(), bytes) || (is_lasting && !flush(file)) || !file.close() ||
      ::rename(draft.c_str(), path.c_str()) != 0) {
    const int error = errno;
    ::unlink(draft.c_str());
    fail_on_path(path.string() + ": cannot be written", error);
  }
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t size_limit) {
  // Without O_NONBLOCK, opening a FIFO would wait for a writer.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) fail_on_path(path.string() + ": cannot be read");
  if (S_ISDIR(status.st_mode)) throw InputError(path.string() + ": is a folder, but a file is needed");
  if (!S_ISREG(status.st_mode)) throw InputError(path.string() + ": is not an ordinary file");
  if (static_cast<std::size_t>(status.st_size) > size_limit) {
    throw InputError(fmt::format("{}: is larger than the limit of {:g} MiB", path.string(),
                                 static_cast<double>(size_limit) / mebibyte));
  }
  std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = ::read(file.get(), &bytes[filled], bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail_on_path(path.string() + ": cannot be read");
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  bytes.resize(filled);
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes, mode_t mode) {
  replace_file(path, bytes, mode, true);
}

void write_temporary_file(const fs::path& path, std::string_view bytes) {
  replace_file(path, bytes, 0666, false);
}

void flush_to_disk(const fs::path& path) {
  const Descriptor opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!opened || !flush(opened)) fail_machine("cannot write " + path.string());
}

void make_folders(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(path, error);
  if (error) fail_on_path(path.string() + ": cannot make this folder", error.value());
}

void close_to_others(const fs::path& path) {
  constexpr fs::perms of_others = fs::perms::group_all | fs::perms::others_all;
  std::error_code error;
  if ((fs::status(path, error).permissions() & of_others) == fs::perms::none) return;
  fs::permissions(path, of_others, fs::perm_options::remove, error);
  if (error) fail_on_path(path.string() + ": cannot be closed to other users", error.value());
}

void make_private_folder(const fs::path& path) {
  make_folders(path);
  close_to_others(path);
}

bool is_there(const fs::path& path) {
  std::error_code error;
  if (fs::exists(fs::symlink_status(path, error))) return true;
  for (const int absence : {ENOENT, ENOTDIR, ENAMETOOLONG, ELOOP}) {
    if (error.value() == absence) return false;
  }
  fail_on_path((path.has_parent_path() ? path.parent_path() : path).string() + ": cannot be read",
               error.value());
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

Descriptor lock_folder(const fs::path& folder) {
  // A file rather than the folder itself: NFS locks only what is open for writing.
  Descriptor lock(::open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock) fail_on_path(folder.string() + ": cannot write to this folder");
  // A child that a killed arena was just starting holds the lock for a moment longer.
  for (int attempt = 0; flock(lock.get(), LOCK_EX | LOCK_NB) != 0; ++attempt) {
    if (errno != EWOULDBLOCK) fail_machine(folder.string() + ": cannot lock this folder");
    if (attempt == 10) throw InputError(folder.string() + ": another arena is writing to this folder");
    usleep(20'000);
  }
  return lock;
}

void remove_drafts(const fs::path& folder) {
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (entry->path().filename().string().starts_with(draft_prefix)) fs::remove_all(entry->path(), ignored);
  }
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(system_temporary_folder()) {}

TemporaryFolder::TemporaryFolder(const fs::path& parent, std::string_view prefix) {
  std::string name = (fs::absolute(parent) / prefix).string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail_machine("cannot make a temporary folder in " + parent.string());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace arena
