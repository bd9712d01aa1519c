#include <fmt/core.h>

#include <utility>

#include "base/config/yaml.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/rubric.hpp"
#include "referee/story.hpp"
#include "tournament/config_file.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/plans.hpp"

namespace arena {
namespace {

// The opponents of one test, as the entrants of a tournament that the bot under test is not in.
class Field {
 public:
  Field(const CheckSettings& settings, const config::Value& opponents, Rubric& rubric) {
    field_ = {.game = rubric.game,
              .rules = rubric.game->read_rules(settings.rules, settings.seed),
              .seed = settings.seed};
    if (const auto repeat = settings.test.find("repeat")) field_.repeat = repeat->small_integer(1, 100'000);
    for (const std::string& warning : read_entrants(opponents, field_)) rubric.warnings.push_back(warning);
    if (field_.entrants.empty()) opponents.fail("there is no opponent");
    require_room(*field_.rules, rubric.limits, 1, settings.test);
    require_time(*field_.rules, static_cast<double>(field_.entrants.size()) * field_.repeat,
                 read_budget(settings.test).value_or(default_budget), settings.test);
    Digest fingerprint;
    for (const Entrant& opponent : field_.entrants) {
      if (opponent.entry) rubric.opponents.push_back(opponent.entry);
      fingerprint.add(text::joined(opponent.plan));
    }
    rubric.fingerprint = fingerprint.add(rubric.fingerprint).hex();
  }

  std::int64_t games() const { return std::ssize(field_.entrants) * field_.games_per_pairing(); }

  std::string describe() const {
    std::vector<std::string> names;
    if (field_.entrants.size() > 5) return text::counted(std::ssize(field_.entrants), "opponent");
    names.reserve(field_.entrants.size());
    for (const Entrant& opponent : field_.entrants) names.push_back(text::printable(opponent.name));
    return text::joined(names);
  }

  // The games of one bot, which come in the order of their indexes.
  class Visit {
   public:
    Visit(const Field& field, TestRun& bot) : field_(field.field_), bot_(bot) {}

    // Gives whether the bot came through without a fault.
    bool play(std::int64_t index) {
      const Entrant& opponent = field_.entrants[static_cast<std::size_t>(index / field_.games_per_pairing())];
      if (&opponent != std::exchange(opponent_, &opponent)) begin_pairing(opponent);
      if (bot_.seat().forfeit()) {
        ++tally.losses, ++forfeited_;
        return false;
      }
      const Setup setup = field_.setup(index);  // so that no two games share their chance
      const std::uint64_t seed = game_seed(field_.seed, index + 1);
      const GameRecord game = bot_.play_seeded(setup, seed, *seat_, game_seed(field_.seed, -index - 1));
      if (game.faults[1]) opponents_fault_ = describe_fault("its opponent " + opponent.name, *game.faults[1]);
      tally.count(game.result, 0);
      std::optional<Failure>& example = game.faults[0] ? first_fault : first_loss;
      if (game.result != Result::first_wins && !example) {
        example = bot_.explain(setup, game, seed);
        example->explanation.insert(0, fmt::format("Against {}: ", text::printable(opponent.name)));
      }
      return !game.faults[0];
    }

    // A game that an opponent spoilt says nothing of the bot, and leaving it out would favour some bots.
    std::optional<Finding> void_finding() const {
      if (opponents_fault_.empty()) return std::nullopt;
      return Finding{.total = 1,
                     .summary =
                         "One of this test's own opponents failed. That is no fault of yours, and the test "
                         "gets its mark when the staff have mended it.",
                     .doubt = std::string(text::trim(opponents_fault_)),
                     .is_void = true};
    }

    std::string forfeit_note() const {
      return forfeited_ == 0 ? ""
                             : fmt::format(" It forfeited {} after running out of time.",
                                           text::counted(forfeited_, "game"));
    }

    Tally tally;
    std::optional<Failure> first_fault, first_loss;

   private:
    void begin_pairing(const Entrant& opponent) {
      bot_.seat().begin_pairing();
      if (opponent.is_plan()) {
        seat_ = std::make_unique<FunctionSeat>(plan_seat(opponent.plan));
        return;  // the plans share one allowance of time-outs
      }
      bot_.seat().forgive_timeouts();
      seat_ = std::make_unique<BotSeat>(bot_.launcher(), opponent.entry->bot.program, bot_.limits());
    }

    const Tournament& field_;
    TestRun& bot_;
    const Entrant* opponent_ = nullptr;
    std::unique_ptr<Seat> seat_;
    std::int64_t forfeited_ = 0;  // after too many time-outs
    std::string opponents_fault_;
  };

 private:
  Tournament field_;
};

}  // namespace

std::function<Finding(TestRun&)> read_no_faults(const CheckSettings& settings, Rubric& rubric) {
  const config::Value opponents =
      settings.test.find("opponents").value_or(config::scalar_value("builtin:random", "opponents"));
  return [field = Field(settings, opponents, rubric)](TestRun& bot) {
    Field::Visit visit(field, bot);
    Finding finding{.total = field.games()};
    CaseWalk walk(bot, finding.total, "game");
    while (const auto step = walk.next(finding)) {
      finding.passed += visit.play(step->index) ? step->weight : 0;
      if (const auto spoilt = visit.void_finding()) return *spoilt;
      finding.failure = visit.first_fault;
    }
    finding.summary =
        fmt::format("{} Played against {}.{}", walk.summary(finding), field.describe(), visit.forfeit_note());
    return finding;
  };
}

std::function<Finding(TestRun&)> read_score_share(const CheckSettings& settings, Rubric& rubric) {
  const std::int64_t share = read_share(settings.test, "share");
  return [share, field = Field(settings, settings.test.at("opponents"), rubric)](TestRun& bot) {
    // No sample will do for a share, so only the clocks bound these games.
    Field::Visit visit(field, bot);
    for (std::int64_t index = 0; index < field.games(); ++index) {
      bot.reached(fmt::format("game {} of {}", index + 1, field.games()));
      visit.play(index);
      if (const auto spoilt = visit.void_finding()) return *spoilt;
    }
    const std::int64_t needed = half_points_for(share, field.games());
    Finding finding{std::min(visit.tally.half_points(), needed), needed};
    finding.summary = fmt::format("Scored {:.1f} of {} ({}) against {}; {:.1f} ({}) is needed.{}",
                                  visit.tally.score(), field.games(), visit.tally.record(), field.describe(),
                                  static_cast<double>(needed) / 2, format_share(share), visit.forfeit_note());
    finding.figure = {100 * visit.tally.score() / static_cast<double>(field.games())};
    if (finding.passed < needed) finding.failure = visit.first_fault ? visit.first_fault : visit.first_loss;
    return finding;
  };
}

}  // namespace arena
