#pragma once

#include "referee/game.hpp"

namespace arena {

// Refuses a handout if one of these files lists the words that only secret tests start from, such as the
// answers of a word game. A dictionary, in which they lie far apart, gives nothing away.
void require_no_secret_openings(const Game& game, const GameKit::HandoutNeeds& needs,
                                const GameKit::Files& files);

}  // namespace arena
