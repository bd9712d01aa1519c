#pragma once

#include <string>

#include "base/system/files.hpp"

// What the arena is measured against, each in seconds. arena_floor measures the small ones, as forking
// costs more the more a program has loaded.
namespace arena::bench {

double pipe_round_trip();

double fork_exit_wait();

// One battle in a plain -O3 loop over all pairs of 15,000 random plans.
double plain_battle();

// g++ -O2 -shared, whether or not the source compiles.
double plain_compile(const fs::path& source);

// Half the time for two runs of the config side by side, with a core each: what two cores are worth here.
double half_of_two_runs(const std::string& config, const fs::path& folder, const std::string& format);

}  // namespace arena::bench
