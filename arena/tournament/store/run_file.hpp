#pragma once

#include <functional>

#include "tournament/store/database.hpp"

namespace arena {

// Raise it only with a migration from every earlier version. docs/runs.md describes the schema.
constexpr int run_schema_version = 1;

inline fs::path run_file(const fs::path& folder) { return folder / "run.db"; }
bool holds_run(const fs::path& folder);

// Refuses a folder without a run, and a damaged or newer database, leaving it untouched. `thoroughly`
// reads every page first.
Database open_run(const fs::path& folder, bool thoroughly);

// Makes the database under another name, has it filled, and only then puts it in place: a crash leaves
// a whole run or none. The caller holds the folder's lock.
void create_run(const fs::path& folder, const std::function<void(const Database&)>& fill);

void refuse_existing_run(const fs::path& folder);

}  // namespace arena
