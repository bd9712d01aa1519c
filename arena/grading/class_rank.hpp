#pragma once

#include <map>
#include <vector>

#include "grading/rubric.hpp"

namespace arena {

struct Contender {
  Grade* grade;
  Bot bot;  // that loads
  std::string code;
};

// The same for sources that differ only in their names.
std::string hash_of_code(const Sources& sources);

// Why the machine could not run a bot, by its program. The class is ranked without these.
using RankFailures = std::map<fs::path, std::string>;

struct RankPlay {
  const Rubric& rubric;
  const Sandbox& sandbox;
  fs::path folder;
  int jobs;
  Reporter& reporter;
  std::optional<Shard> shard;  // which plays its part of every set that may be needed, and ranks nobody
  std::vector<fs::path> shard_folders;  // whose pairings need not be played again
};

// Plays a tournament of the class for each class_rank test, and fills in its results. Each set is an ordinary
// run in the folder, so a regrade plays only the pairings of bots that changed. A damaged one is played
// again.
RankFailures rank_class(const RankPlay& play, std::vector<Contender> contenders);

}  // namespace arena
