#pragma once

#include "bench/measure.hpp"

namespace arena::bench {

// Each prints its rows.
void measure_games();
void measure_plugins();
void measure_python();
void measure_war();
void measure_latency();
void measure_crowding();
void measure_builds();
void measure_checks();
void measure_class();
void measure_similarity();
void measure_league();
void measure_report();
void measure_scale();

inline fs::path released_rubric() { return test::source_folder() / "tests/bench/cakes-1.0.0.yaml"; }

// The `bots` of a config: this many distinct prebuilt cakes libraries, named b0, b1 and so on.
std::string prebuilt_bots(const Stand& stand, int count);

// A castles config of this many random plans, in a CSV file.
std::string random_war(const Stand& stand, int count);

// From asking for a process to holding its first answer, with the bots taking turns as in a tournament.
double confined_start(const std::vector<fs::path>& cakes_bots, std::size_t starts);

// In a run of long games between the bot and itself, on one worker.
double seconds_per_call(const Stand& stand, const std::string& game, const std::string& bot);

}  // namespace arena::bench
