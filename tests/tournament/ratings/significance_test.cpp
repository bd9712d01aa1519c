
#include <doctest/doctest.h>

#include "tournament/ratings/ratings.hpp"

namespace arena {
namespace {

TEST_CASE("the sign test is exact and two-sided") {
  CHECK(p_value(0, 0) == 1);
  CHECK(p_value(1, 0) == 1);
  CHECK(p_value(7, 7) == 1);
  CHECK(p_value(5, 0) == doctest::Approx(2.0 / 32));
  CHECK(p_value(0, 10) == doctest::Approx(2.0 / 1024));
  CHECK(p_value(8, 2) == doctest::Approx(2.0 * (1 + 10 + 45) / 1024));
  CHECK(p_value(7.6, 2.4) == p_value(2, 8));
}

TEST_CASE("the sign test holds for very many games") {
  CHECK(p_value(500'980, 499'020) == doctest::Approx(0.05).epsilon(0.001));
  CHECK(p_value(1e9, 0) == 0);
}

}  // namespace
}  // namespace arena
