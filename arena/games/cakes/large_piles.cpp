// The check large_piles: what exploring every position of the small piles under one seed cannot show.
#include <fmt/core.h>

#include <set>

#include "base/text/words.hpp"
#include "exploration/explorer.hpp"
#include "games/cakes/game.hpp"
#include "games/cakes/trials.hpp"

namespace arena::cakes {
namespace {

// A bot may fill a table for its pile in every game, so few are played on each large pile.
constexpr int opening_depth = 3;
constexpr int random_piles = 20;
constexpr int least_small_pile = 5, most_small_pile = 40;
constexpr int seeded_parts = 4;

// A trial, and its game with a fault or else a lost win.
struct Tried {
  Trial trial;
  std::optional<Exploration::Example> flawed;
};

Tried try_out(Explorer& explorer, Trial trial, const Horizon& horizon = {}) {
  const Exploration found = explorer.explore(trial, horizon);
  return {std::move(trial), found.showing(found.showing(Flaw::fault) ? Flaw::fault : Flaw::lost_win)};
}

// Where tables, loops and small types tend to end, and then anywhere.
std::set<int> choose_piles(int largest, std::uint64_t seed) {
  std::set<int> piles{largest - 3, largest - 2, largest - 1, largest};
  for (const int base : {2, 10}) {
    for (int power = base; power <= largest + 1; power *= base)
      piles.insert({power - 1, power, power + 1, power + 2});
  }
  for (int step = 100; step < largest; step *= 10) {
    for (int digit = 2; digit <= 9; ++digit) piles.insert(digit * step + 1);
  }
  const int least = std::min(100, largest / 2 + 1);
  Random random(game_seed(seed, 0));
  for (int count = 0; count < random_piles; ++count)
    piles.insert(random.between(least, std::max(least, largest >> random.between(0, 4))));
  std::erase_if(piles, [&](int pile) { return pile < least || pile > largest; });
  return piles;
}

// Each pile is a case, and so are the whole games of the largest, and all the seeded games together.
class LargePiles {
 public:
  LargePiles(BotUnderTest& bot, int largest, int seeds, std::uint64_t seed)
      : bot_(bot),
        explorer_(turns(), bot),
        largest_(largest),
        seeds_(seeds),
        seed_(seed),
        piles_(choose_piles(largest, seed)) {}

  Finding run() {
    finding_.total = std::ssize(piles_) + (seeds_ > 0 ? 2 : 1);
    const std::vector<int> piles(piles_.begin(), piles_.end());
    CaseWalk walk(bot_, std::ssize(piles), "case");
    while (const auto step = walk.next(finding_)) {
      const int pile = piles[static_cast<std::size_t>(step->index)];
      try_case(fmt::format("the pile of {}", text::grouped(pile)), step->weight,
               [&] { return plays_openings(pile); });
    }
    try_case(fmt::format("the whole games of {}", text::grouped(largest_)), 1,
             [&] { return plays_whole_games(); });
    if (seeds_ > 0) try_case("the games under many seeds", 1, [&] { return plays_under_many_seeds(); });
    finding_.summary = count_summary(finding_, covered_, "case");
    finding_.coverage = coverage();
    return finding_;
  }

 private:
  void try_case(std::string place, std::int64_t weight, const std::function<bool()>& passes) {
    if (finding_.failure && bot_.may_stop_early()) return;
    bot_.reached(std::move(place));
    covered_ += weight;
    finding_.passed += passes() ? weight : 0;
  }

  static bool in_every_role(const std::function<bool(Role)>& passes) {
    return passes(Role::chooser) && passes(Role::forced_first) && passes(Role::forced_second);
  }

  bool plays_openings(int pile) {
    const Horizon horizon = [&](const Call& call) {
      return call.arguments.numbers[0] < pile - opening_depth;
    };
    return in_every_role([&](Role role) {
      return is_right(try_out(
          explorer_, trial_of(pile, role, Coverage::every_position, game_seed(seed_, pile)), horizon));
    });
  }

  bool plays_whole_games() {
    return in_every_role([&](Role role) {
      return is_right(
          try_out(explorer_, trial_of(largest_, role, Coverage::best_line, game_seed(seed_, largest_))));
    });
  }

  // The first flawed game of one part, or else its last. Half are as the chooser, since only those ask
  // firstmove.
  const Tried& under_many_seeds(BotUnderTest& bot, std::size_t part) const {
    return bot.once(fmt::format("seeds {} {} {} {}", seed_, largest_, seeds_, part), [&] {
      constexpr std::array roles{Role::chooser, Role::forced_first, Role::chooser, Role::forced_second};
      Explorer explorer(turns(), bot);
      Tried last;
      for (auto game = static_cast<int>(part); game < seeds_ && !last.flawed; game += seeded_parts) {
        if (game >= least_sample && bot.must_skip()) break;
        const int pile =
            Random(game_seed(seed_, -1 - 2 * game))
                .between(std::min(least_small_pile, largest_), std::min(most_small_pile, largest_));
        last =
            try_out(explorer, trial_of(pile, roles[part], Coverage::sample, game_seed(seed_, -2 - 2 * game)));
      }
      return last;
    });
  }

  bool plays_under_many_seeds() {
    bot_.work_ahead(seeded_parts,
                    [&](std::size_t part, BotUnderTest& copy) { under_many_seeds(copy, part); });
    for (std::size_t part = 0; part < seeded_parts; ++part) {
      if (!is_right(under_many_seeds(bot_, part))) return false;
    }
    return true;
  }

  bool is_right(const Tried& tried) {
    const auto& [trial, flawed] = tried;
    if (!flawed || finding_.failure) return !flawed;
    finding_.failure = bot_.explain(trial.setup, flawed->record, trial.seed);
    // A replay's opponent goes on with the same good answers.
    if (trial.coverage == Coverage::best_line)
      finding_.failure->replay->opponent_answers.resize(trial.first_answer ? 1 : 0);
    return false;
  }

  std::string coverage() const {
    std::string account = fmt::format(
        "The cases, as the chooser and in both forced seats: the first moves of {} from {} to {}, around "
        "powers of two and ten, just past round numbers and at random; whole games of the largest, against "
        "perfect play",
        text::counted(std::ssize(piles_), "pile"), text::grouped(*piles_.begin()), text::grouped(largest_));
    if (seeds_ > 0) {
      account += fmt::format("; and {} on piles up to {} against random moves, each under a seed of its own",
                             text::counted(seeds_, "game"), std::min(most_small_pile, largest_));
    }
    return account + ". Other positions of the large piles were not tried.";
  }

  BotUnderTest& bot_;
  Explorer explorer_;
  int largest_, seeds_;
  std::uint64_t seed_;
  std::set<int> piles_;
  Finding finding_;
  std::int64_t covered_ = 0;
};

}  // namespace

Check read_large_piles(const CheckSettings& settings, int usual_seeds) {
  const auto up_to = settings.test.find("up_to");
  const auto seeds = settings.test.find("seeds");
  return [largest = up_to ? up_to->small_integer(1, pile_limit) : usual_largest_pile,
          seeds = seeds ? seeds->small_integer(0, 1'000'000) : usual_seeds,
          seed = settings.seed](BotUnderTest& bot) { return LargePiles(bot, largest, seeds, seed).run(); };
}

}  // namespace arena::cakes
