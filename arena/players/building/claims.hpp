#pragma once

#include <functional>
#include <string>

#include "base/system/files.hpp"

// Keeps what any running arena has used in a cache from being removed. A claim is a lock on one byte of a
// file there, so it costs no descriptor and ends with its process.
namespace arena {

// Comes before the first look for what has this key.
void claim(const fs::path& cache, const std::string& key);

// Runs `remove` unless the key is claimed, or the file system cannot tell.
bool if_unclaimed(const fs::path& cache, const std::string& key, const std::function<void()>& remove);

}  // namespace arena
