// The folder of `arena grade --shard`. It has results and games but no marks, and a file that tells whose
// part it is. Merging is an ordinary grading that takes those results instead of playing.
#pragma once

#include "tournament/tournament.hpp"

namespace arena {

// What a merge needs to know of the command that made a shard, by option.
using ShardOptions = std::map<std::string, std::vector<std::string>>;

// What results must have in common to be of one grading, each under words that complete "another ...".
using ShardFacts = std::vector<std::pair<std::string, std::string>>;

struct GradingShard {
  fs::path folder;
  Shard part;
  ShardOptions options;
  ShardFacts facts;
  bool is_finished = false;
};

constexpr auto shard_file_name = "shard.json";
bool holds_grading_shard(const fs::path& folder);
GradingShard read_grading_shard(const fs::path& folder);
void write_grading_shard(const GradingShard& shard);

// Missing, repeated, unfinished, damaged and foreign shards are refused by name.
std::vector<GradingShard> read_all_shards(const std::vector<fs::path>& folders);

// The words of the first of `facts` that the shard does not share, or empty.
std::string fact_that_differs(const GradingShard& shard, const ShardFacts& facts);

}  // namespace arena
