#pragma once

#include <functional>
#include <string>

#include "players/sources/sources.hpp"

namespace arena {

enum class EntryKind { file, folder, link, special, unreadable };

// Visits all that lies beneath the folder but clutter, in order of name, a folder before its content.
// It follows no link, and enters a folder only if `visit` gives true for it.
void walk_folder(const fs::path& folder,
                 const std::function<bool(const std::string& name, EntryKind)>& visit);

// What the path itself is: a link is not followed.
EntryKind kind_of(const fs::path& path);

// The note for an entry that is neither a file nor a folder.
std::string left_out_note(const std::string& name, EntryKind kind);

// One of a bot's files. One that is too large is UnusableSources, and one that cannot be read an InputError.
std::string read_source(const fs::path& path);

// Every ordinary file beneath the folder, by name.
std::vector<SourceFile> read_folder(const fs::path& folder, std::size_t file_size_limit = source_size_limit);
// The same, sorted by their whole names, or none if any of them cannot be read.
std::vector<SourceFile> read_folder_or_nothing(const fs::path& folder,
                                               std::size_t file_size_limit = source_size_limit);
void write_folder(const fs::path& folder, const std::vector<SourceFile>& files);
void write_temporary_folder(const fs::path& folder, const std::vector<SourceFile>& files);

}  // namespace arena
