#include <doctest/doctest.h>

#include "base/text/words.hpp"
#include "games/castles/fields.hpp"
#include "games/castles/plan_files/plan_file.hpp"
#include "games/castles/war/war.hpp"
#include "support/folders.hpp"
#include "support/messages.hpp"

namespace arena::castles {
namespace {

std::vector<Plan> riddler_plans(const std::string& name, std::size_t castle_count, std::size_t rejected) {
  const PlanFile file = read_plan_file(test::shared_data() / "riddler" / name, test::battle_of(castle_count));
  CHECK(file.rejected.size() == rejected);
  std::vector<Plan> plans;
  plans.reserve(file.plans.size());
  for (const NamedPlan& entry : file.plans) plans.push_back(entry.plan);
  return plans;
}

void check_riddler_round(const std::string& name, std::size_t castle_count, std::size_t rejected) {
  const std::vector<Plan> plans = riddler_plans(name, castle_count, rejected);
  const std::vector<Tally> tallies = war(test::battle_of(castle_count).values, test::field_of(plans), 2);
  std::vector<std::string> standings{"allocations,wins,losses,ties"};
  for (std::size_t i = 0; i < plans.size(); ++i) {
    std::string record = tallies[i].record();
    std::ranges::replace(record, '-', ',');
    standings.push_back(text::joined(plans[i], " ") + ',' + record);
  }
  const std::string answers = read_file(test::shared_data() / "answers" / name, mebibyte);
  std::vector<std::string_view> expected = text::lines(answers);
  std::ranges::sort(standings);
  std::ranges::sort(expected);
  CHECK(std::ranges::equal(standings, expected));
}

TEST_CASE("the Riddler's wars end as they did" * test::needs_shared_data()) {
  check_riddler_round("round-1.csv", 10, 0);
  check_riddler_round("round-2-raw.csv", 10, 30);
  check_riddler_round("round-5-raw.csv", 13, 68);
  CHECK(test::refusal([] { riddler_plans("round-5-raw.csv", 10, 0); }) ==
        test::Has{"for 13 castles, but the game has 10"});
  CHECK(test::refusal([] { riddler_plans("round-1.csv", 13, 0); }) ==
        test::Has{"for 10 castles, but the game has 13"});
}

TEST_CASE("the search scores 1,240 against the Riddler's first round" * test::needs_shared_data()) {
  const std::vector<Plan> plans = riddler_plans("round-1.csv", 10, 0);
  const SearchResult found = search_plan({}, test::field_of(plans), 1, 2);
  CHECK(found.tally.score() >= 1240);
  CHECK(found.tally == test::plain_tally(test::battle_of(10).values, found.plan, plans));
}

}  // namespace
}  // namespace arena::castles
