#pragma once

#include <string>

#include "base/system/files.hpp"

namespace arena::page {

// What the page shows of a grades.json: figures for the whole class, and nothing of any one student.
std::string grades_json(const fs::path& file, bool anonymous);

}  // namespace arena::page
