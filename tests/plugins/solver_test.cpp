#include <fmt/core.h>

#include <arena/random.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "games/answers.hpp"
#include "plugins/catalog.hpp"
#include "plugins/game.hpp"
#include "plugins/rules.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena {
namespace {

Json solved(const std::string& game, const std::string& rules) {
  return find_game(game)->solver()->solve({.rules = config::parse_yaml(rules, {"rules.yaml", {}})}).json;
}

// Takeaway from its written rules, sharing no code with the game.
struct BruteForce {
  std::vector<int> takes;
  bool copying, last_wins;
  std::map<std::pair<int, int>, bool> known{};

  bool may_take(int cakes, int last, int take) const { return take <= cakes && (copying || take != last); }

  bool wins(int cakes, int last) {
    if (known.contains({cakes, last})) return known[{cakes, last}];
    bool can_move = false;
    bool can_win = false;
    for (const int take : takes) {
      can_move = can_move || may_take(cakes, last, take);
      can_win = can_win || (may_take(cakes, last, take) && !wins(cakes - take, take));
    }
    return known[{cakes, last}] = can_move ? can_win : !last_wins;
  }
};

const plugin::PluginGame& takeaway() {
  return dynamic_cast<const plugin::PluginGame&>(*find_game("takeaway"));
}

plugin::Position pile(int cakes, int last = 0) {
  return takeaway().library().position_of({{cakes, last, 0, 0, 1, 2, 3}, {}});
}

}  // namespace

TEST_CASE("takeaway with the default rules has the answers of cakes" * test::needs_shared_data()) {
  const auto rows = test::answer_rows("cakes.csv");
  REQUIRE(rows.size() > 100);
  for (const auto& row : rows) {
    CAPTURE(text::joined(row));
    const plugin::Position position = pile(std::stoi(row[0]), std::stoi(row[1]));
    CHECK(takeaway().tablebase().value(position) == (row[2] == "true" ? 1 : -1));
    if (row[2] != "true") continue;
    std::vector<int> best;
    for (const Message& move : takeaway().tablebase().best_moves(position))
      best.push_back(move.numbers.at(0));
    CHECK(text::joined(best, " ") == row[3]);
  }
}

TEST_CASE("takeaway agrees with a brute force under generated rules") {
  Random random(12);
  for (int round = 0; round < 200; ++round) {
    BruteForce plain{{}, random() % 2 == 0, random() % 2 == 0};
    for (int take = random.between(1, 4); take <= 9; take += random.between(1, 5))
      plain.takes.push_back(take);
    const std::string rules =
        fmt::format("{{cakes: {{from: 1, to: 50}}, takes: [{}], copying: {}, last_move: {}}}",
                    text::joined(plain.takes), plain.copying, plain.last_wins ? "wins" : "loses");
    CAPTURE(rules);
    const Json openings = solved("takeaway", rules)["openings"];
    REQUIRE(openings.size() == 50);
    for (const Json& opening : openings) {
      const int cakes = opening["opening"]["cakes"];
      Json best = Json::array();
      for (const int take : plain.takes) {
        if (take <= cakes && !plain.wins(cakes - take, take)) best.push_back(std::to_string(take));
      }
      CHECK(opening["value"] == (plain.wins(cakes, 0) ? "win" : "loss"));
      CHECK(opening["best_moves"] == best);
    }
  }
}

TEST_CASE("connect has the known values of its small boards, and refuses the full one") {
  const Json tic_tac_toe = solved("connect", "{columns: 3, rows: 3, in_a_row: 3, gravity: false}");
  CHECK((tic_tac_toe["value"] == "tie" && tic_tac_toe["best_moves"].size() == 9));
  CHECK(solved("connect", "{columns: 4, rows: 4}")["value"] == "tie");
  CHECK(solved("connect", "{columns: 4, rows: 3, in_a_row: 3, gravity: false}")["value"] == "win");
  CHECK(text::json_line(solved("connect", "{columns: 3, rows: 1, in_a_row: 2}")) ==
        R"({"value": "win", "best_moves": ["2"]})");
  CHECK(solved("connect", "{columns: 5, rows: 4}")["value"] == "tie");
  CHECK(solved("connect", "{columns: 4, rows: 5}")["value"] == "tie");
  CHECK(test::refusal([] { solved("connect", "{}"); }) == test::Has{"too large to solve"});
}

TEST_CASE("earlier questions never make a position too large, and never change its value") {
  plugin::Tablebase used(takeaway().library(), 300);
  int refused = 0;
  for (int cakes = 200; cakes >= 1; cakes -= 3) {
    const std::optional<int> alone = plugin::Tablebase(takeaway().library(), 300).value(pile(cakes));
    const std::optional<int> value = used.value(pile(cakes));
    CHECK((value || !alone));
    CHECK((!value || value == takeaway().tablebase().value(pile(cakes))));
    refused += alone ? 0 : 1;
  }
  CHECK((refused > 10 && refused < 60));
}

TEST_CASE("a search to any depth agrees with trying every line") {
  const auto& game = dynamic_cast<const plugin::PluginGame&>(*find_game("connect"));
  const plugin::GameLibrary& rules = game.library();
  const auto wins = [&](const auto& again, const plugin::Position& now, bool is_for_mover,
                        int moves) -> bool {
    if (now.is_over) return now.outcome == (is_for_mover ? 1 : -1);
    if (moves == 0) return false;
    for (const Message& move : rules.call(rules.moves, {now.value})) {
      if (again(again, rules.position_after(now, move), !is_for_mover, moves - 1) == is_for_mover)
        return is_for_mover;
    }
    return !is_for_mover;
  };
  const Setup setup = test::rules_from(game, "{columns: 4, rows: 4, in_a_row: 3}")->setup(0);
  plugin::Search search(rules);
  search.allow(INT64_MAX);
  Random random(5);
  int won = 0;
  for (int round = 0; round < 40; ++round) {
    plugin::Position now = rules.position_of(plugin::Start::of(setup).opening);
    for (; !now.is_over; now = rules.position_after(now, game.random_move(now.value, random))) {
      const bool is_for_mover = random() % 2 == 0;
      const int moves = random.between(0, 6);
      const bool is_won = search.forces_win(now, is_for_mover, moves);
      CHECK(is_won == wins(wins, now, is_for_mover, moves));
      won += is_won ? 1 : 0;
    }
  }
  CHECK(won > 30);
}

TEST_CASE("a game's own rules are checked with file and line") {
  test::Golden golden("rules");
  for (const std::string yaml : {"rows: 4\ncolums: 3", "rows: 0", "gravity: maybe", "rows: 2\nin_a_row: 9"}) {
    const std::string said = test::refusal([&] { test::rules_from(*find_game("connect"), yaml); });
    CHECK(golden.add(yaml, said).starts_with(fmt::format("rules.yaml:{}:", text::lines(yaml).size())));
  }
}

}  // namespace arena
