#include "plugins/self_test.hpp"

#include <fmt/core.h>

#include <atomic>
#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/parallel.hpp"
#include "base/text/words.hpp"
#include "plugins/game.hpp"
#include "referee/story.hpp"

namespace arena {
namespace {

[[noreturn]] void fail_game(const Game& game, const std::string& deed, const std::string& detail = "") {
  throw GameError(game.kit().label, deed, detail);
}

class RandomPlay {
 public:
  RandomPlay(const Game& game, Setup setup, std::uint64_t seed)
      : game_(game), setup_(std::move(setup)), seed_(seed) {}

  // Gives the number of moves, and a hash of all that happened.
  std::pair<std::int64_t, std::size_t> play_twice(bool thorough) const {
    const auto [moves, course] = play(thorough, thorough);
    if (play(thorough, false).second != course) {
      fail_game(game_,
                "did not repeat a game under its seed. It may keep no state between calls, and take chance "
                "only from random()",
                "  in: " + game_.describe_setup(setup_, {"A", "B", "C", "D", "E", "F", "G", "H"}));
    }
    return {moves, course};
  }

 private:
  std::pair<std::int64_t, std::size_t> play(bool is_told, bool probes) const {
    std::size_t course = 0;
    const auto note = [&](const std::string& part) { course = course * 31 + std::hash<std::string>()(part); };
    Random random(seed_);
    Random other_chance(~seed_);
    int probes_left = probes ? 100 : 0;
    FunctionSeat both([&](const Call& call) {
      note(key_of(call.arguments));
      Message answer = game_.random_answer(setup_, call, random);
      if (probes_left-- > 0) probe(call, answer, other_chance);
      return answer;
    });
    const Listener listener = [&](const Step& step) { note(step.text + text::joined(step.board)); };
    const GameRecord record = play_game(game_, setup_, {{&both, &both}}, is_told ? listener : Listener());
    for (const std::optional<Fault>& fault : record.faults) {
      if (fault)
        fail_game(game_, "refused a move that it had offered as legal",
                  "  " + describe_fault("A side", *fault));
    }
    for (const double score : record.scores) note(std::to_string(score));
    return {std::ssize(record.turns), course};
  }

  // What bots, people and checks would do with this call.
  void probe(const Call& call, const Message& answer, Random& random) const {
    constexpr std::array wild{-1, 0, 1000, INT32_MIN, INT32_MAX};
    Message wrong = answer;
    if (!wrong.numbers.empty())
      wrong.numbers[random() % wrong.numbers.size()] = wild.at(random() % wild.size());
    if (!wrong.texts.empty()) wrong.texts.back().resize(random() % 3, '?');
    for (const Message& any : {wrong, Message()}) game_.why_illegal(setup_, call, any);
    game_.prompt(setup_, call);
    game_.axes(setup_);
    if (game_.why_illegal(setup_, call, answer).empty()) game_.try_answer(setup_, call, answer);
  }

  const Game& game_;
  Setup setup_;
  std::uint64_t seed_;
};

}  // namespace

RandomGames play_random_games(const Game& game, const Rules& rules, const RandomGames& plan) {
  std::atomic<std::int64_t> moves{0};
  std::atomic<std::size_t> course{0};
  const auto count = static_cast<std::size_t>(plan.games);
  const auto play = [&](std::size_t index) {
    const std::uint64_t seed = Digest().add("self-test").add(plan.seed).add(index).number();
    const std::size_t place = (rules.setup_count() <= count ? index : seed) % rules.setup_count();
    const Setup setup = rules.with_chance(rules.setup(place), static_cast<std::int64_t>(index));
    if (!game.is_setup(setup))
      fail_game(game,
                "made an opening that does not survive the wire, as with an enumeration that has no name");
    const auto [its_moves, its_course] = RandomPlay(game, setup, seed).play_twice(plan.thorough);
    moves += its_moves;
    course += its_course;
  };
  // In growing batches, so that the games that are played do not depend on the jobs.
  std::size_t played = 0;
  while (played < count && moves <= plan.moves) {
    const std::size_t batch = std::min(count - played, played / 2 + 1);
    parallel_for(batch, plan.jobs, [&](std::size_t index) { play(played + index); });
    played += batch;
  }
  return {.games = static_cast<std::int64_t>(played), .moves = moves, .course = course};
}

void require_repeatable_rules(const Game& game, const Rules& rules, std::uint64_t seed) {
  std::shared_ptr<const Rules> again;
  try {
    again = game.read_rules(config::parse_yaml(rules.json(), {"--rules", {}}), seed);
  } catch (const InputError& error) {
    fail_game(game, "refuses its own default rules", fmt::format("  {}", error.what()));
  }
  if (!again->has_setups_of(rules))
    fail_game(game,
              "did not repeat its openings under their seed. It may take chance only from rules.random()");
}

}  // namespace arena
