#include "tournament/formats/tables.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <set>

namespace arena::test {
namespace {

struct RulesForSeats : Rules {
  explicit RulesForSeats(std::size_t count) : seats(count) {}
  std::size_t sides() const override { return seats; }
  std::size_t setup_count() const override { return seats; }
  Setup setup(std::size_t /*index*/) const override { return {}; }
  Json settings() const override { return {}; }

  std::size_t seats;
};

std::vector<Company> tables_of(std::size_t field, std::size_t seats, std::uint64_t seed = 1) {
  Tournament tournament{.rules = std::make_shared<RulesForSeats>(seats), .seed = seed};
  for (std::size_t id = 0; id < field; ++id) tournament.entrants.push_back({.name = std::to_string(id)});
  use_usual_format(tournament);
  draw_tables(tournament);
  return tournament.tables;
}

}  // namespace

TEST_CASE("all entrants get equally many full tables, and all pairs meet about equally often") {
  for (std::size_t field = 3; field <= 100; ++field) {
    for (const std::size_t seats : {std::size_t{3}, 4 + field % 5}) {
      INFO(field, " entrants, ", seats, " seats");
      std::vector<int> sittings(field);
      std::map<std::pair<std::size_t, std::size_t>, int> meetings;
      for (const Company& table : tables_of(field, seats)) {
        REQUIRE(table.size() == seats);
        const std::set<std::size_t> present(table.begin(), table.end());
        REQUIRE(present.size() == std::min(seats, field));
        for (const std::size_t one : table) ++sittings[one];
        for (const std::size_t one : present) {
          for (const std::size_t another : present) ++meetings[{one, another}];
        }
      }
      CHECK(std::ranges::min(sittings) == std::ranges::max(sittings));
      CHECK(sittings[0] >= usual_tables_each);
      CHECK(sittings[0] < usual_tables_each + static_cast<int>(seats));

      std::set<int> counts;
      for (std::size_t one = 0; one < field; ++one) {
        for (std::size_t another = 0; another < one; ++another) counts.insert(meetings[{one, another}]);
      }
      CHECK(*counts.rbegin() - *counts.begin() <= 3);
    }
  }
}

TEST_CASE("the tables follow from the seed, and who plays alone has one") {
  CHECK(tables_of(9, 4, 1) == tables_of(9, 4, 1));
  CHECK(tables_of(9, 4, 1) != tables_of(9, 4, 2));
  CHECK(tables_of(3, 1) == std::vector<Company>{{0}, {1}, {2}});
}

}  // namespace arena::test
