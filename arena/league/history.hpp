// A league is a folder of runs, one for each edition. league.json remembers all else, and an edition counts
// from the moment that this file names it.
#pragma once

#include <map>

#include "tournament/tournament.hpp"

namespace arena::league {

struct Version {
  int edition = 0;  // in which it came
  std::string hash;
  std::string problem{};  // why it did not play when it was last tried; printable lines
  std::string folder{};   // of its files, beneath the league's; empty if it has none

  // As in Sources. A library has no units.
  std::vector<std::string> units{};
  std::map<std::string, std::string> predefined{};
  Defines defines{};
};

// In one edition.
struct Place {
  int edition = 0;
  std::int64_t rank = 0;
  double score = 0;
  int version = 0;  // from 1
};

struct Member {
  std::string pseudonym;
  std::vector<Version> versions;
  std::vector<Place> places;
  std::vector<Student> students{};  // who they were when they last entered; empty if that is not known
  std::string layout{};             // of the download that they came in, if any

  std::optional<std::int64_t> rank_in(int edition) const;
};

struct History {
  std::string secret;  // from which the pseudonyms and all chance come
  std::uint64_t seed = 0;
  int edition = 0;                        // the last that was finished
  int seeding_edition = 0;                // the last that was no knockout
  std::map<std::string, Member> members;  // by entrant's name, those who have left included
  std::vector<Member> displaced{};        // those who have left, and whose name another has now
};

bool holds_league(const fs::path& folder);

// One that is damaged, from a newer arena, or behind the folder's editions, is an InputError.
History read_history(const fs::path& folder);
void write_history(const fs::path& folder, const History& history);

// Makes the history's last edition count, and gives it a copy. If that is cut off, settle_history ends it.
void commit_history(const fs::path& folder, const History& history);
void settle_history(const fs::path& folder);

// The numbers of the editions that have a folder, highest first.
std::vector<int> stored_editions(const fs::path& folder);

// By the editions' folders alone; 0 if there is none.
int last_finished_edition(const fs::path& folder);

// For the --out of any other command.
void refuse_league_folder(const fs::path& folder);

inline fs::path edition_folder(const fs::path& folder, int edition) {
  return folder / "editions" / std::to_string(edition);
}

// For a league, its last edition; any other folder is itself.
fs::path latest_run(const fs::path& folder);

// Unlike any other member's, and not to be worked out without the secret.
std::string new_pseudonym(const History& history, const std::string& name);

}  // namespace arena::league
