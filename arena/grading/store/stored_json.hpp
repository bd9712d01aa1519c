#pragma once

#include "base/system/files.hpp"
#include "base/text/json.hpp"

namespace arena {

constexpr std::size_t stored_size_limit = 1024 * mebibyte;

// A file of a grading folder. Null if it is absent, damaged or cannot be read; one from a newer arena is an
// InputError.
Json stored_json(const fs::path& file);

}  // namespace arena
