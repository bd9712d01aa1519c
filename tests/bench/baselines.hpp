#pragma once

// What the arena is measured against, each in seconds. arena_floor measures them, as forking
// costs more the more a program has loaded.
namespace arena::bench {

double pipe_round_trip();

double fork_exit_wait();

// One battle in a plain -O3 loop over all pairs of 15,000 random plans.
double plain_battle();

// Two independent copies, a core each and counted together: what a second core is worth on this machine.
double pipe_round_trip_on_two_cores();
double plain_battle_on_two_cores();

}  // namespace arena::bench
