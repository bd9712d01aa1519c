#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <vector>
#include "players/sources/walk.hpp"

// Folders and archives, seen alike as a series of entries. Nothing is extracted to disk. Zips are also
// written here.
namespace arena {

struct Entry {
  std::string name;  // composed UTF-8, '/'-separated. In an archive it may be absolute or hold "..".
  EntryKind kind;
  std::size_t size;  // as an archive claims it
  // The bytes, or none if there are more than the limit. Call it once, during the visit.
  std::function<std::optional<std::string>(std::size_t limit)> read;
  bool is_named_in_utf8 = true;  // or else readable_name() has spelled some bytes
};

using EntryVisitor = std::function<void(const Entry&)>;

// The message completes "the archive ...".
class BadArchive : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

Entry file_entry(const std::string& name, const fs::path& file);
void visit_entries(const fs::path& folder_or_archive, const EntryVisitor& visit);
void visit_archive_bytes(std::string_view bytes, const EntryVisitor& visit);

bool is_archive_name(const fs::path& name);

// Without the extension, or without both of ".tar.gz".
std::string bare_name(const fs::path& name);

// A file's name as composed UTF-8. A byte of some code page is spelled as in %82, so that names stay apart.
std::string readable_name(std::string_view bytes);

struct ZipEntry {
  std::string name, bytes;
  bool executable = false;
};

// The bytes of an archive, in the format that a file of this name has. Names are UTF-8, and the same entries
// always give the same zip.
std::string make_archive(const std::vector<ZipEntry>& entries, const std::string& name);
inline std::string make_zip(const std::vector<ZipEntry>& entries) { return make_archive(entries, ".zip"); }

}  // namespace arena
