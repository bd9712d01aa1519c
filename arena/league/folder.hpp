// A league's folder and those of its editions, as other commands see them. Nothing here writes.
#pragma once

#include "base/text/reporter.hpp"
#include "tournament/store/database.hpp"

namespace arena::league {

inline fs::path history_file(const fs::path& folder) { return folder / "league.json"; }

inline fs::path edition_folder(const fs::path& folder, int edition) {
  return folder / "editions" / std::to_string(edition);
}

// By the folder's own name alone.
std::optional<int> edition_number(const fs::path& folder);

// Beneath the league's folder.
std::string private_page(const std::string& id);

// False for the folder of an edition, though that has a league.json.
bool holds_league(const fs::path& folder);

// For the --out of any other command.
void refuse_league_folder(const fs::path& folder);

// For a league, the folder of its last edition; any other folder is itself.
fs::path latest_run(const fs::path& folder);

bool is_edition(const fs::path& folder);

// As open_run, which it is for any folder but that of an edition.
Database open_run_or_edition(const fs::path& folder, bool thoroughly);

// A league can do without the games of a damaged run.db. This warns of it.
std::optional<Database> open_unless_damaged(const fs::path& run, Reporter& reporter);

}  // namespace arena::league
