#pragma once

#include <string>

#include <vector>

#include "base/system/files.hpp"

namespace arena {

inline fs::path secret_file_of(const fs::path& rubric) { return rubric.string() + ".secret"; }

// What that file holds. A new one gets `known`, or else a secret that is drawn now. Throws InputError.
std::string secret_of_rubric(const fs::path& rubric, const std::string& known,
                             std::vector<std::string>& notes);

}  // namespace arena
