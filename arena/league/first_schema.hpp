#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/system/files.hpp"

namespace arena::league {

// A league.json of schema 1 does not say who its members are. This takes that from the folder's runs and its
// students.csv, and writes nothing.
void migrate_first_schema(nlohmann::json& history, const fs::path& folder);

}  // namespace arena::league
