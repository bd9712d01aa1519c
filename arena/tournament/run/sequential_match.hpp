#pragma once

#include "base/text/reporter.hpp"
#include "tournament/ratings/sequential.hpp"
#include "tournament/store/database.hpp"
#include "tournament/tournament.hpp"

namespace arena {

struct MatchDecision {
  Better better = Better::undecided;  // "first" is the first entrant
  bool is_exact = false;              // every repeat was the same, so that more could add nothing
  double margin = 0;
};

// Plays a stored match of two entrants until a SequentialTest decides, or up to its `repeat`, which it then
// lowers to what was played. The decision and the games do not depend on `jobs`. It goes on from any games
// that the database has, and keeps that a whole run at all times.
MatchDecision play_until_decided(const Database& database, Tournament& match, double margin,
                                 const Sandbox& sandbox, int jobs, Reporter& reporter);

}  // namespace arena
