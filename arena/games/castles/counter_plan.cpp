#include "games/castles/counter_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/words.hpp"
#include "games/castles/war/war.hpp"
#include "referee/typed_game.hpp"

namespace arena::castles {
namespace {

constexpr std::int64_t sampled_battles = 2000;
constexpr std::int64_t fewest_games = 20;
constexpr std::int64_t least_part = 10;  // a slow bot plays one game in so many
constexpr std::size_t few_plans = 100;
// More work fits the sample better, but gains nothing in fresh games.
constexpr std::int64_t search_work = thorough_search / 10;

// How many games are played, and how many of them one process sees.
struct GameCounts {
  std::int64_t sampled, fresh, per_process;
};

struct SeenGame {
  std::uint64_t seed = 0;
  bool faulted = true;
  Result result = Result::second_wins;
  std::vector<Plan> allocations;  // the bot's; of a long game, only some
};

// Plays the bot against fixed plans, and keeps count of its faults.
class Sparring {
 public:
  Sparring(BotUnderTest& bot, const Battle& battle, std::uint64_t seed)
      : bot_(bot), battle_(battle), seed_(seed) {}

  // Every series starts in a new process, so a bot that counts its games cannot tell one from another.
  // A slow bot's may end after `least` games.
  std::vector<SeenGame> series(std::int64_t games, std::int64_t least, std::int64_t per_process,
                               const std::function<Plan()>& opponent) {
    std::vector<SeenGame> seen(static_cast<std::size_t>(games));
    for (std::int64_t index = 0; index < games && !has_forfeited(); ++index) {
      if (index >= least && bot_.must_skip()) {
        seen.resize(static_cast<std::size_t>(index));
        break;
      }
      if (index % per_process == 0) bot_.restart();
      bot_.reached(fmt::format("game {}", ++played_));
      const std::uint64_t seed = game_seed(seed_, played_);
      const GameRecord record = play(opponent(), seed);
      if (record.faults[0]) count_fault(record, seed);
      seen[static_cast<std::size_t>(index)] = {seed, record.faults[0].has_value(), record.result(),
                                               allocations_in(record)};
    }
    return seen;
  }

  // Nothing if the bot plays otherwise in a new process, as a replay would then show another game.
  std::optional<Failure> show_again(const SeenGame& game, const Plan& plan) {
    bot_.restart();
    const GameRecord record = play(plan, game.seed);
    if (record.faults[0] || allocations_in(record) != game.allocations) return std::nullopt;
    return bot_.explain(setup_of(battle_), record, game.seed);
  }

  const std::optional<Failure>& first_fault() const { return first_fault_; }

  std::string account_of_faults() const {
    if (faults_ == 0) return "";
    return fmt::format("\nThe bot faulted in {} of the {} played{}. Such games count as lost.",
                       text::grouped(faults_), text::counted(played_, "game"),
                       has_forfeited() ? ", and so forfeited the rest" : "");
  }

 private:
  GameRecord play(const Plan& plan, std::uint64_t seed) {
    FunctionSeat opponent = seat_answering<Calls>([&](const Allocate&) { return plan; });
    return bot_.play(setup_of(battle_), seed, opponent, {});
  }

  // Of long games, the first battle and the same hundred or so others of each.
  std::vector<Plan> allocations_in(const GameRecord& record) const {
    std::vector<Plan> allocations;
    if (record.faults[0]) return allocations;
    Random chance(seed_);
    for (const Turn& turn : record.turns) {
      if (turn.side != 0) continue;
      if (allocations.empty() || chance.between(1, battle_.rounds) <= sampled_battles / fewest_games)
        allocations.push_back(turn.answer.numbers);
    }
    return allocations;
  }

  void count_fault(const GameRecord& record, std::uint64_t seed) {
    ++faults_;
    if (record.faults[0]->kind == FaultKind::timeout) ++timeouts_;
    if (!first_fault_) first_fault_ = bot_.explain(setup_of(battle_), record, seed);
  }

  // Faults are slow: it takes as many time-outs as end a pairing, or faults in most games.
  bool has_forfeited() const {
    return first_fault_ &&
           (timeouts_ >= first_fault_->replay->limits.timeouts || 2 * faults_ >= played_ + fewest_games);
  }

  BotUnderTest& bot_;
  const Battle& battle_;
  std::uint64_t seed_;
  std::int64_t played_ = 0, faults_ = 0, timeouts_ = 0;
  std::optional<Failure> first_fault_;
};

std::vector<const Plan*> allocations_of(std::span<const SeenGame> games) {
  std::vector<const Plan*> all;
  for (const SeenGame& game : games) {
    for (const Plan& allocation : game.allocations) all.push_back(&allocation);
  }
  return all;
}

bool has_a_few_plans(std::span<const SeenGame> games) {
  std::set<Plan> different;
  for (const Plan* allocation : allocations_of(games)) {
    if (different.insert(*allocation).second && different.size() > few_plans) return false;
  }
  return different.size() > 1;
}

bool are_alike(const std::vector<SeenGame>& games) {
  return std::ranges::all_of(
      games, [&](const SeenGame& game) { return !game.faulted && game.allocations == games[0].allocations; });
}

// In one battle a bot sees nothing of its opponent, so a game played already serves against any plan.
std::vector<SeenGame> decided_against(const Plan& plan, const Battle& battle,
                                      std::span<const SeenGame> games) {
  std::vector<SeenGame> decided(games.begin(), games.end());
  for (SeenGame& game : decided) {
    if (game.faulted) continue;
    const long long lead = margin(battle.values, game.allocations[0], plan);
    game.result = lead == 0 ? Result::tie : win_for(lead > 0 ? 0 : 1);
  }
  return decided;
}

std::string account_of(const CounterPlan& counter, const Battle& battle, std::span<const SeenGame> sample) {
  const std::int64_t games = std::ranges::count(sample, false, &SeenGame::faulted);
  if (games == 0)
    return "There was nothing to search against: any plan beats a bot that does not finish its games.";
  return fmt::format(
      "The plan {} takes {:.2f}% of {} fresh games ({}) of {}.\n"
      "It is the best that a search found against {} of the bot, from {}.",
      text::joined(counter.plan, " "), 100 * counter.share(), text::grouped(counter.tally.games()),
      counter.tally.record(), text::counted(battle.rounds, "battle"),
      text::counted(std::ssize(allocations_of(sample)), "allocation"), text::counted(games, "other game"));
}

}  // namespace

CounterPlan find_counter_plan(BotUnderTest& bot, const Battle& battle, std::uint64_t seed) {
  Random random(seed);
  Sparring sparring(bot, battle, seed);
  const bool is_blind = battle.rounds == 1;
  const std::int64_t games = std::max(fewest_games, sampled_battles / battle.rounds);
  GameCounts counts{games, 2 * games, games};
  const std::int64_t least = std::max(fewest_games, games / least_part);
  const std::int64_t parts = is_blind ? 3 : 1;  // of which the search sees one
  std::vector<SeenGame> seen = sparring.series(parts * games, parts * least, counts.per_process,
                                               [&] { return random_allocation(battle, random); });
  counts.sampled = std::ssize(seen) / parts;

  // Taking a few plans in turn is no mixing: such a bot meets every new opponent with the same one.
  if (has_a_few_plans(seen)) {
    std::vector<SeenGame> alone = sparring.series(
        2 * fewest_games, 2 * fewest_games, 1, [plan = random_allocation(battle, random)] { return plan; });
    if (are_alike(alone)) {
      seen = std::move(alone);
      counts = {fewest_games, fewest_games, 1};
    }
  }

  // Lots decide which games the search sees, so neither a counter nor a clock can mislead it.
  for (std::size_t left = seen.size(); left > 1; --left) std::swap(seen[left - 1], seen[random() % left]);
  const std::span sample = std::span(seen).first(static_cast<std::size_t>(counts.sampled));
  CounterPlan counter{search_plan(battle, allocations_of(sample), random(), 1, search_work).plan};

  const std::vector<SeenGame> fresh =
      is_blind ? decided_against(counter.plan, battle, std::span(seen).subspan(sample.size()))
               : sparring.series(counts.fresh, least, counts.per_process, [&] { return counter.plan; });
  for (const SeenGame& game : fresh) counter.tally.count(game.result, 1);
  counter.account = account_of(counter, battle, sample);
  if (counts.per_process == 1)
    counter.account += "\nEach game had a new process, in which the bot always plays the same.";
  counter.account += sparring.account_of_faults();
  counter.first_fault = sparring.first_fault();
  const auto lost = std::ranges::find(fresh, Result::second_wins, &SeenGame::result);
  if (!counter.first_fault && lost != fresh.end())
    counter.lost_game = sparring.show_again(*lost, counter.plan);
  return counter;
}

}  // namespace arena::castles
