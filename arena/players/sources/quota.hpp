#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena {

// Each throws UnusableSources, naming the limit that is passed.
void check_source_limits(std::size_t count, std::size_t size);
void check_entry_limits(std::size_t count, std::string_view name);

// Adds the note, made printable, unless it is there already or there are too many to read.
void add_note(std::vector<std::string>& notes, std::string_view note);

}  // namespace arena
