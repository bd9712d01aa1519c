#pragma once

#include "tournament/store/database.hpp"
#include "tournament/tournament.hpp"

// The tables that describe a run: run, entrants, rejected and sittings. Writers need a transaction.
namespace arena {

void write_tournament(const Database& database, const Tournament& tournament);

// Its bots have their source, hash and fault, but no program.
Tournament load_tournament(const Database& database);

void record_sitting(const Database& database, const Protections& protections);

// Those that held every time that the run was played.
Protections load_protections(const Database& database);

}  // namespace arena
