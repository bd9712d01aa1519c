#include "games/castles/war/war.hpp"

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include "games/castles/fields.hpp"

namespace arena::castles {
namespace {

std::vector<Tally> plain_tallies(const std::vector<int>& values, const std::vector<Plan>& plans,
                                 const std::vector<Plan>& rivals) {
  std::vector<Tally> tallies;
  tallies.reserve(plans.size());
  for (const Plan& plan : plans) tallies.push_back(test::plain_tally(values, plan, rivals));
  return tallies;
}

void check_every_instruction_set(const castles::Battle& rules, std::size_t size) {
  Random random(size);
  const std::vector<Plan> plans = test::random_plans(rules, size, random);
  const std::vector<Plan> guests = test::random_plans(rules, size / 3 + 1, random);
  const std::vector<Tally> among = plain_tallies(rules.values, plans, plans);
  const std::array between{plain_tallies(rules.values, plans, guests),
                           plain_tallies(rules.values, guests, plans)};
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    INFO(std::string(hwy::TargetName(target)), ": ", size, " plans, ", rules.values.size(), " castles, ",
         rules.soldiers, " soldiers");
    hwy::SetSupportedTargetsForTest(target);
    CHECK(war(rules.values, test::field_of(plans), 2) == among);
    CHECK(clash(rules.values, test::field_of(plans), test::field_of(guests), 2) == between);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a war follows the plain rule in lanes of every width") {
  // Each pair of totals lies on either side of what a lane holds.
  const std::vector<std::vector<int>> all_values{
      {1},           {0, 0},         {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, {127, 0}, {64, 64, 0}, {32767, 0},
      {32767, 1, 0}, {INT32_MAX, 0}, {INT32_MAX, INT32_MAX, 1}};
  for (const std::vector<int>& values : all_values) {
    for (const int soldiers : {1, 100, 255, 256, 1'000'000'000}) {
      for (const std::size_t size : {0, 1, 2, 33, 129, 391})
        check_every_instruction_set({values, soldiers}, size);
    }
  }
}

TEST_CASE("a war follows the plain rule with many castles and many plans") {
  check_every_instruction_set({std::vector(1000, 1'000'000), 1'000'000'000}, 67);
  check_every_instruction_set(test::battle_of(200, 50), 150);
  check_every_instruction_set(test::battle_of(13), 1031);
}

TEST_CASE("a war of many blocks and levels is the same for any jobs") {
  for (const int soldiers : {100, 100'000}) {
    const castles::Battle rules = test::battle_of(3, soldiers);
    Random random(1);
    const std::vector<Plan> plans = test::random_plans(rules, 17'003, random);
    const std::vector<Tally> tallies = war(rules.values, test::field_of(plans), 1);
    CHECK(tallies == war(rules.values, test::field_of(plans), 3));
    for (std::size_t i = 0; i < plans.size(); i += 127)
      CHECK(tallies[i] == test::plain_tally(rules.values, plans[i], plans));
  }
}

TEST_CASE("more distinct numbers than two bytes can rank") {
  const castles::Battle rules = test::battle_of(3, 1'000'000'000);
  Random random(2);
  const std::vector<Plan> many = test::random_plans(rules, 80'000, random);
  const std::vector<Plan> few = test::random_plans(rules, 5, random);
  CHECK(clash(rules.values, test::field_of(many), test::field_of(few), 2) ==
        std::array{plain_tallies(rules.values, many, few), plain_tallies(rules.values, few, many)});
}

}  // namespace
}  // namespace arena::castles
