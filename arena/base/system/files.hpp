#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/system/descriptor.hpp"

namespace arena {

namespace fs = std::filesystem;

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;

// Whether anything has this name, even a link that leads nowhere. A folder that will not say is an error.
bool is_there(const fs::path& path);

// The whole of a regular file. A missing file, a folder, a FIFO or a larger file is an InputError.
std::string read_file(const fs::path& path, std::size_t size_limit);

// Replaces the file in one step, so that neither a reader nor a crash sees half of it. A crash may leave
// the draft beside it.
constexpr std::string_view draft_prefix = ".arena-draft-";
void write_file(const fs::path& path, std::string_view bytes, mode_t mode = 0666);
constexpr mode_t for_owner_only = 0600;
void remove_drafts(const fs::path& folder);

// The same without waiting for the disk, for what can be made again.
void write_temporary_file(const fs::path& path, std::string_view bytes);

// Waits until the disk has a file's bytes, or a folder's names.
void flush_to_disk(const fs::path& path);

// Makes the folder and its parents.
void make_folders(const fs::path& path);

// Takes all rights to a file or folder from its group and from others.
void close_to_others(const fs::path& path);

// Both of those.
void make_private_folder(const fs::path& path);

// Whether `path` is `folder` or lies beneath it, by their names alone.
bool is_within(const fs::path& path, const fs::path& folder);

// Holds the folder for one writer until the descriptor closes or the process dies.
// A folder that another arena holds is an InputError.
Descriptor lock_folder(const fs::path& folder);

// A new folder that only its owner can enter, removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  explicit TemporaryFolder(const fs::path& parent, std::string_view prefix = "arena-");
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace arena
