#pragma once

namespace arena {

// The chance that two equal bots would split their decisive games at least this unevenly, either way:
// a two-sided exact sign test. Both counts are rounded to whole games.
double p_value(double wins, double losses);

}  // namespace arena
