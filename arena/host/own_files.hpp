// A bot may read the files of its own folder. No bot may list a folder, so the host lists that one for it,
// from what it saw before the filter was in place. No protection rests on these answers.
#pragma once

#include <string_view>

namespace arena::host {

// The bot's folder is so many levels above the current one.
void remember_listings(int levels_up);

// As the system calls, but with a negated errno. A signal handler may call these.
long list_own_folder(int descriptor, char* entries, std::size_t room);
long enter_folder(const char* path);

// Opens one of its own files, to be read only. Negative for any other.
int open_own_file(const char* path);

// For a file that the bot looked for in vain. The first one that may have been its own goes to the arena.
void note_missed_file(std::string_view path);

}  // namespace arena::host
