// Runs of schemas 1 and 2. No other code knows of those. A run of the present schema is left alone.
#pragma once

#include "tournament/store/database.hpp"

namespace arena {

// Migrates temporary copies of the tables that change, which hide the stored ones from this connection.
void migrate_run_for_reading(const Database& run);

// In one transaction. The run's files, which followed the umask, also become their owner's alone.
void migrate_run_in_place(const Database& run);

}  // namespace arena
