// Seeded properties that hold for every bundled game.
#include <arena/random.hpp>

#include <set>

#include "games/answers.hpp"
#include "plugins/catalog.hpp"
#include "referee/case.hpp"
#include "referee/story.hpp"
#include "support/messages.hpp"

using namespace arena;

namespace {

std::vector<const Game*> games() {
  std::vector<const Game*> all;
  for (const std::string& name : bundled_game_names()) all.push_back(find_game(name));
  REQUIRE(all.size() == 9);
  return all;
}

// A good answer, now and then changed at random: sometimes into another legal one, sometimes not.
FunctionSeat erratic_seat(const Game& game, const Setup& setup, Random& random) {
  return FunctionSeat([&](const Call& call) {
    Message answer = game.good_answer(setup, call);
    const int change = random.between(0, 40);
    if (change < 8 && !answer.numbers.empty()) answer.numbers.front() += random.between(-1, 1);
    if (change < 8 && !answer.texts.empty()) answer.texts.pop_back();
    if (change == 8) answer = {std::vector<int>(random() % 12, static_cast<int>(random())), {}};
    if (change == 9) answer.texts.emplace_back("\x1b\xff");
    return answer;
  });
}

template <class Property>
void for_random_games(Property property) {
  for (const Game* game : games()) {
    CAPTURE(game->name());
    Random random(7);
    const auto rules = game->read_rules({}, 3);
    for (int round = 0; round < 300; ++round) {
      const Setup setup = rules->with_chance(rules->setup(random() % rules->setup_count()), round);
      FunctionSeat first = erratic_seat(*game, setup, random);
      FunctionSeat second = erratic_seat(*game, setup, random);
      std::vector<Step> steps;
      const GameRecord record =
          play_game(*game, setup, {{&first, &second}}, [&](const Step& step) { steps.push_back(step); });
      property(*game, setup, record, steps);
    }
  }
}

}  // namespace

TEST_CASE("every game: a side that faults never scores") {
  int faults = 0;
  for_random_games([&](const Game& game, const Setup&, const GameRecord& record, const auto&) {
    for (Side side = 0; side < record.sides(); ++side) {
      if (!record.faults[side]) continue;
      ++faults;
      CHECK(record.tally(side).losses == 1);
      CHECK(record.scores[side] == game.traits().worst_score);
      CHECK_FALSE(record.faults[side]->call.empty());
    }
    if (record.sides() == 2 && !(record.faults[0] && record.faults[1]))
      CHECK(record.result() != Result::both_lose);
  });
  CHECK(faults > 100);
}

TEST_CASE("every game: a record retells the story that was told as it was played") {
  for_random_games(
      [](const Game& game, const Setup& setup, const GameRecord& record, const std::vector<Step>& steps) {
        const std::vector<Step> retold = retell(game, setup, record, effort::none).steps;
        REQUIRE(retold.size() == steps.size());
        for (std::size_t i = 0; i < steps.size(); ++i)
          CHECK(sentence(retold[i], {"a", "b", "c", "d"}) == sentence(steps[i], {"a", "b", "c", "d"}));
      });
}

TEST_CASE("every game that calls itself symmetric tells the same story with its sides swapped") {
  for_random_games(
      [](const Game& game, const Setup& setup, GameRecord record, const std::vector<Step>& steps) {
        if (!game.traits().symmetric || record.sides() != 2) return;
        for (Turn& turn : record.turns) turn.side = other(turn.side);
        std::swap(record.faults[0], record.faults[1]);
        std::multiset<std::string> played;
        std::multiset<std::string> mirrored;
        for (const Step& step : steps) played.insert(sentence(step, {"a", "b"}));
        for (const Step& step : retell(game, game.swap_sides(setup), record, effort::none).steps)
          mirrored.insert(sentence(step, {"b", "a"}));
        CHECK(played == mirrored);
      });
}

TEST_CASE("every game: a token holds its case, and a damaged one is refused") {
  for_random_games([](const Game& game, const Setup& setup, const GameRecord& record, const auto&) {
    const Side last = record.sides() - 1;
    const Case made =
        case_of(game, setup, record, last, UINT64_MAX - 5, {.move = std::chrono::microseconds(1500)});
    std::string token = to_token(made);
    const Case read = from_token(token);
    CHECK((read.game == game.name() && read.setup == setup && read.side == last && read.seed == made.seed));
    CHECK((read.opponent_answers == made.opponent_answers && read.limits.move == made.limits.move));
    CHECK(read.own_marks == made.own_marks);
    CHECK(game.is_setup(read.setup));
    CHECK_THROWS_AS(from_token(token.substr(0, token.size() - 2)), InputError);
    token[9] = token[9] == 'A' ? 'B' : 'A';
    CHECK_THROWS_AS(from_token(token), InputError);
  });
}

TEST_CASE("every game: good answers are legal, and perfect where the game is small") {
  for (const Game* game : games()) {
    const auto rules = game->read_rules({}, 3);
    for (std::size_t index = 0; index < rules->setup_count(); ++index) {
      const Setup setup = rules->setup(index);
      FunctionSeat seat([&](const Call& call) { return game->good_answer(setup, call); });
      const Story story = retell(*game, setup, play_game(*game, setup, {{&seat, &seat}}), 1);
      for (const Step& step : story.steps)
        CHECK((!step.is_fault && (step.mistake.empty() || !story.sight.is_exact())));
    }
    CHECK_FALSE(game->is_setup({}));
  }
}

TEST_CASE("every game: its settings read back as the same rules, under any seed") {
  for (const Game* game : games()) {
    const auto rules = game->read_rules({}, 3);
    const auto again = test::rules_from(*game, rules->json(), 99);
    REQUIRE(again->setup_count() == rules->setup_count());
    for (std::size_t index = 0; index < rules->setup_count(); ++index)
      CHECK(again->setup(index) == rules->setup(index));
  }
}
