#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace arena {

// Independent games between two entrants. A tie is half a point, and both numbers may be fractions.
struct Evidence {
  std::uint32_t first, second;
  double first_points, games;
  double both_lost = 0;  // of the games; neither side has a point for these
};

// On the Elo scale, where the field's mean is 0, with a 95% interval.
struct Rating {
  double elo, low, high;
};

// The intervals take time that grows with the cube of the field.
constexpr std::size_t rating_field_limit = 2000;

// Bradley-Terry ratings, as docs/reference/ratings.md describes. Always finite, and the same for evidence in
// any order. Each piece of evidence weighs the same in a rating; one with fewer games widens the intervals.
std::vector<Rating> rate(std::size_t entrants, const std::vector<Evidence>& evidence);

// Good to a few Elo, in whole numbers, and quick for any field.
std::vector<double> rough_elos(std::size_t entrants, const std::vector<Evidence>& evidence);

// The chance that two equal bots would split their decisive games at least this unevenly, either way:
// a two-sided exact sign test. Both counts are rounded to whole games.
double p_value(double wins, double losses);

}  // namespace arena
