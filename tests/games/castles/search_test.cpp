
#include <doctest/doctest.h>

#include "games/castles/fields.hpp"
#include "games/castles/war/war.hpp"

namespace arena::castles {
namespace {

TEST_CASE("a searched plan is legal, exactly tallied, no worse than the field, and the same for any jobs") {
  for (const castles::Battle& rules :
       {test::battle_of(1), test::battle_of(3, 1), test::battle_of(7, 1'000'000'000), test::battle_of(40)}) {
    Random random(3);
    const std::vector<Plan> plans = test::random_plans(rules, 3, random);
    const SearchResult found = search_plan(rules, test::field_of(plans), 5, 1);
    CHECK(castles::is_legal(rules, found.plan));
    CHECK(found.tally == test::plain_tally(rules.values, found.plan, plans));
    CHECK(found.plan == search_plan(rules, test::field_of(plans), 5, 3).plan);
    for (const Plan& plan : plans) {
      CHECK(found.tally.half_points() >= test::plain_tally(rules.values, Plan(plan), plans).half_points());
    }
  }
}

TEST_CASE("the search beats a field that can be beaten") {
  const std::vector<Plan> plans{Plan(10, 10), {0, 0, 0, 0, 0, 0, 25, 25, 25, 25}};
  CHECK(search_plan({}, test::field_of(plans), 0, 1).tally == Tally{2, 0, 0});
}

TEST_CASE("the search gives a legal plan against nobody") {
  CHECK(castles::is_legal({}, search_plan({}, {}, 0, 1).plan));
}

}  // namespace
}  // namespace arena::castles
