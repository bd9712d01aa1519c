#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "tournament/ratings/ratings.hpp"

namespace arena {
namespace {

double log_factorial(double number) {
  int sign = 0;  // std::lgamma would write it to a global
  return lgamma_r(number + 1, &sign);
}

}  // namespace

double p_value(double wins, double losses) {
  const double fewer = std::round(std::min(wins, losses));
  const double more = std::round(std::max(wins, losses));
  if (more - fewer <= 1) return 1;
  const double games = fewer + more;
  double term =
      std::exp(log_factorial(games) - log_factorial(fewer) - log_factorial(more) - games * std::numbers::ln2);
  double tail = 0;
  for (auto count = static_cast<std::int64_t>(fewer); count >= 0 && term > tail * 1e-17; --count) {
    tail += term;
    term *= static_cast<double>(count) / (games - static_cast<double>(count) + 1);
  }
  return std::min(1.0, 2 * tail);
}

}  // namespace arena
