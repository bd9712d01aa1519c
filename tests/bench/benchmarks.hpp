#pragma once

#include "bench/measure.hpp"

namespace arena::bench {

// What simpler code may cost, in times the release's time.
constexpr double allowed_for_builds = 1.2;
constexpr double allowed_for_cakes_checks = 1.5;

// Each prints its rows.
void measure_games();
void measure_plugins();
void measure_python();
void measure_war();
void measure_latency();
void measure_crowding();
void measure_marks();
void measure_ladder();
void measure_builds();
void measure_checks();
void measure_class();
void measure_similarity();
void measure_league();
void measure_report();
void measure_scale();
void measure_site();

// The `bots` of a config: this many distinct prebuilt cakes libraries, named b0, b1 and so on.
std::string prebuilt_bots(const Stand& stand, int count);

// A castles config of this many random plans, in a CSV file.
std::string random_war(const Stand& stand, int count);

// Of one process, in a round robin of that config whose games are as short as can be.
double seconds_per_start(const Stand& stand, const std::string& config);

// In a run of long games between the bot and itself, on one worker.
double seconds_per_call(const Stand& stand, const std::string& game, const std::string& bot);

}  // namespace arena::bench
