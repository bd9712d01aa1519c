// The format for games that are not for two: each entrant plays alone, or at a bounded number of tables.
#pragma once

#include "tournament/tournament.hpp"

namespace arena {

constexpr int usual_tables_each = 24, most_tables_each = 1000;
constexpr std::size_t largest_field_at_tables = 5000;

// The fewest, from `wanted` on, with which every table is full.
int tables_for_each(std::size_t field, std::size_t sides, int wanted);

// For the entrants that it has now. In a field that is smaller than a table, they take several seats each.
// It does nothing in another format.
void draw_tables(Tournament& tournament);

// That of a config which names none. The tournament has its rules.
void use_usual_format(Tournament& tournament);

// One deal says nothing of a bot that plays alone.
int usual_repeat(const Rules& rules);

}  // namespace arena
