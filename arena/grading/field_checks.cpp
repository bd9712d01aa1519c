#include <fmt/core.h>

#include "base/config/yaml.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/rubric.hpp"
#include "tournament/config_file.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/plans.hpp"

namespace arena {
namespace {

struct FieldRecord {
  Tally tally;
  std::int64_t faulted = 0;    // games, the forfeited among them
  std::int64_t forfeited = 0;  // after too many time-outs
  std::optional<Failure> first_fault, first_loss;
};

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
                 read_budget(settings.test), settings.test);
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

  FieldRecord play(TestRun& bot, bool until_first_fault) const {
    FieldRecord record;
    for (const Entrant& opponent : field_.entrants) {
      bot.seat().begin_pairing();
      // The plans share one allowance of time-outs.
      if (!opponent.is_plan()) bot.seat().forgive_timeouts();
      FunctionSeat plan = plan_seat(opponent.plan);
      std::optional<BotSeat> process;
      if (!opponent.is_plan()) process.emplace(bot.launcher(), opponent.entry->bot.program, bot.limits());
      for (std::int64_t index = 0; index < field_.games_per_pairing(); ++index) {
        if (until_first_fault && record.faulted > 0) return record;
        if (bot.seat().forfeit()) {
          ++record.tally.losses, ++record.faulted, ++record.forfeited;
        } else {
          play_one(bot, opponent, process ? static_cast<Seat&>(*process) : plan, record);
        }
      }
    }
    return record;
  }

 private:
  void play_one(TestRun& bot, const Entrant& opponent, Seat& seat, FieldRecord& record) const {
    const std::int64_t number = record.tally.games() + 1;
    bot.reached(fmt::format("game {} of {}", number, games()));
    const Setup setup = field_.setup(number - 1);  // so that no two games share their chance
    const std::uint64_t seed = game_seed(field_.seed, number);
    const GameRecord game = bot.play_seeded(setup, seed, seat, game_seed(field_.seed, -number));
    record.tally.count(game.result, 0);
    std::optional<Failure>& example = game.faults[0] ? record.first_fault : record.first_loss;
    if (game.result != Result::first_wins && !example) {
      example = bot.explain(setup, game, seed);
      example->explanation.insert(0, fmt::format("Against {}: ", text::printable(opponent.name)));
    }
    if (game.faults[0]) ++record.faulted;
  }

  Tournament field_;
};

std::string forfeit_note(const FieldRecord& record) {
  return record.forfeited == 0 ? ""
                               : fmt::format(" It forfeited {} after running out of time.",
                                             text::counted(record.forfeited, "game"));
}

}  // namespace

std::function<Finding(TestRun&)> read_no_faults(const CheckSettings& settings, Rubric& rubric) {
  const config::Value opponents =
      settings.test.find("opponents").value_or(config::scalar_value("builtin:random", "opponents"));
  return [field = Field(settings, opponents, rubric)](TestRun& bot) {
    const FieldRecord record = field.play(bot, bot.may_stop_early());
    Finding finding{record.tally.games() - record.faulted, field.games(), {}, record.first_fault};
    finding.summary =
        fmt::format("{} Played against {}.{}", count_summary(finding, record.tally.games(), "game"),
                    field.describe(), forfeit_note(record));
    return finding;
  };
}

std::function<Finding(TestRun&)> read_score_share(const CheckSettings& settings, Rubric& rubric) {
  const std::int64_t share = read_share(settings.test, "share");
  return [share, field = Field(settings, settings.test.at("opponents"), rubric)](TestRun& bot) {
    const FieldRecord record = field.play(bot, false);
    const std::int64_t needed = half_points_for(share, field.games());
    Finding finding{std::min(record.tally.half_points(), needed), needed};
    finding.summary =
        fmt::format("Scored {:.1f} of {} ({}) against {}; {:.1f} ({}) is needed.{}", record.tally.score(),
                    field.games(), record.tally.record(), field.describe(), static_cast<double>(needed) / 2,
                    format_share(share), forfeit_note(record));
    finding.figure = {100 * record.tally.score() / static_cast<double>(field.games())};
    if (finding.passed < needed)
      finding.failure = record.first_fault ? record.first_fault : record.first_loss;
    return finding;
  };
}

}  // namespace arena
