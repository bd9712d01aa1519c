#include "grading/field.hpp"

#include <fmt/core.h>

#include "base/config/yaml.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "referee/story.hpp"
#include "tournament/config_file.hpp"
#include "tournament/entrant_list.hpp"

namespace arena {

Field::Field(const CheckSettings& settings, Rubric& rubric, bool plays_on)
    : field_{.game = rubric.game,
             .rules = rubric.game->read_rules(settings.rules, settings.seed),
             .seed = settings.seed,
             .limits = settings.limits,
             .random_moves = settings.random_moves},
      written_rules_(settings.rules) {
  if (const auto repeat = settings.test.find("repeat")) field_.repeat = repeat->small_integer(1, 100'000);
  const std::optional<config::Value> named = settings.test.find("opponents");
  if (field_.sides() > 1) {
    const config::Value opponents = named.value_or(config::scalar_value("builtin:random", "opponents"));
    for (const std::string& warning : read_entrants(opponents, field_)) rubric.warnings.push_back(warning);
    if (field_.entrants.empty()) opponents.fail("there is no opponent");
  } else if (named) {
    named->fail("under these rules the bot plays alone, and has no opponents");
  }
  require_room(*field_.rules, settings.limits, 1, settings.test);
  require_time(*field_.rules, static_cast<double>(lineups()) * field_.repeat,
               read_budget(settings.test).value_or(default_budget), settings.test);
  // One draw of a single opening from a few may well come again.
  constexpr std::int64_t draws_compared = 8;
  for (std::int64_t set = 1; plays_on && set <= draws_compared && !redraws_setups_; ++set)
    redraws_setups_ = !field_.rules_of(draw_of_set(set)).has_setups_of(*field_.rules);
  if (!redraws_setups_) field_.drawn_rules.clear();
  Digest fingerprint;
  for (const Entrant& opponent : field_.entrants) {
    fingerprint.add(text::joined(opponent.plan));
    if (!opponent.entry) continue;
    opponent.entry->widest.widen_for_loading(settings.limits);
    rubric.opponents.push_back(opponent.entry);
  }
  rubric.fingerprint = fingerprint.add(rubric.fingerprint).hex();
}

std::uint64_t seed_of_set(std::uint64_t seed, std::int64_t set) {
  return Digest().add("set").add(seed).add(static_cast<std::uint64_t>(set)).number() & seed_limit;
}

Draw Field::draw_of_set(std::int64_t set) const {
  const std::uint64_t draw = seed_of_set(field_.seed, set);
  if (!field_.drawn_rules.contains(draw))
    field_.drawn_rules[draw] = field_.game->read_rules(written_rules_, draw);
  return draw;
}

Setup Field::ask(Setup (Tournament::*question)(std::int64_t, Draw) const, std::int64_t index) const {
  if (!redraws_setups_ || index < games()) return (field_.*question)(index, {});
  static std::mutex drawing;  // all the tests' rules are parts of one document
  const std::lock_guard lock(drawing);
  return (field_.*question)(index, draw_of_set(index / games()));
}

std::string Field::against() const {
  if (field_.entrants.empty()) return {};
  if (lineups() > 5) return " against " + text::counted(std::ssize(field_.entrants), "opponent");
  std::vector<std::string> names;
  names.reserve(lineups());
  for (const Entrant& opponent : field_.entrants) names.push_back(text::printable(opponent.name));
  return " against " + text::joined(names);
}

Lineup::Lineup(const Field& field, std::size_t number, Launcher& launcher) : field_(field), number_(number) {
  for (Side side = 1; side < field.tournament().sides(); ++side) {
    entrants_.push_back((number + side - 1) % field.lineups());
    seats_.push_back(std::make_unique<EntrantSeat>(field.tournament(), entrants_.back(), launcher));
  }
}

Seating Lineup::seating(std::int64_t index) const {
  Seating seating{{nullptr}, {field_.bots_seed(index)}};
  for (std::uint64_t seed = game_seed(field_.tournament().seed, -index - 1); const auto& opponent : seats_) {
    seating.seats.push_back(&opponent->seat());
    seating.seeds.push_back(std::exchange(seed, game_seed(seed, 0)));
  }
  return seating;
}

Names Lineup::names() const { return names_of(field_.tournament(), {.entrants = entrants_}); }

bool Lineup::has_bot() const {
  return std::ranges::any_of(entrants_,
                             [&](std::size_t id) { return !field_.tournament().entrants[id].is_plan(); });
}

bool Lineup::was_predictable() const { return std::ranges::all_of(seats_, &EntrantSeat::was_predictable); }

Duration Lineup::time_used() const {
  Duration all{};
  for (const auto& opponent : seats_) all += opponent->time_used();
  return all;
}

std::string Lineup::fault_in(const GameRecord& record) const {
  const std::optional<Side> side = record.faulty_rival_of(0);
  return side ? describe_fault("its opponent " + names()[*side - 1], record.faults[*side].value()) : "";
}

Visit::Played Visit::play(std::int64_t index, const Setup& setup) {
  if (!lineup_ || field_.lineup_in(index) != lineup_->number()) meet(field_.lineup_in(index));
  const Tournament& games = field_.tournament();
  if (std::optional<Fault> forfeit = bot_.seat().forfeit()) {
    ++forfeited_;
    GameRecord lost{{}, {std::move(forfeit)}, Scores(games.sides(), games.game->traits().worst_score)};
    lost.faults.resize(games.sides());
    return {std::move(lost)};
  }
  const Lineup& lineup = lineup_.value();
  GameRecord game = bot_.play_seated(setup, lineup.seating(index));
  if (const std::string fault = lineup.fault_in(game); !fault.empty()) opponents_fault_ = fault;
  const bool is_poor =
      measure_ == RankBy::points ? game.scores[0] < fewest_points_ : game.tally(0).wins == 0 && !poor_game;
  if (game.faults[0] ? !first_fault : is_poor) {
    Failure& example = (game.faults[0] ? first_fault : poor_game)
                           .emplace(bot_.explain(setup, game, field_.bots_seed(index)));
    if (games.sides() > 1)
      example.explanation.insert(0,
                                 fmt::format("Against {}: ", text::printable(text::joined(lineup.names()))));
    fewest_points_ = std::min(fewest_points_, game.scores[0]);
  }
  return {std::move(game), bot_.seat().was_predictable() && lineup.was_predictable()};
}

void Visit::start_afresh() {
  lineup_.reset();
  bot_.restart();
  bot_.seat().forgive_timeouts();
}

void Visit::meet(std::size_t lineup) {
  bot_.seat().begin_pairing();
  // The plans share one allowance of time-outs.
  if (lineup_.emplace(field_, lineup, bot_.launcher()).has_bot()) bot_.seat().forgive_timeouts();
}

std::optional<Finding> Visit::void_finding() const {
  if (opponents_fault_.empty()) return std::nullopt;
  return Finding{.total = 1,
                 .summary =
                     "One of this test's own opponents failed. That is no fault of yours, and the test "
                     "gets its mark when the staff have mended it.",
                 .doubt = std::string(text::trim(opponents_fault_)),
                 .is_void = true};
}

std::string Visit::forfeit_note() const {
  if (forfeited_ == 0) return {};
  return fmt::format(" It forfeited {} after running out of time.", text::counted(forfeited_, "game"));
}

void read_no_faults(const CheckSettings& settings, Rubric& rubric, RubricTest& test) {
  test.field = std::make_shared<Field>(settings, rubric);
  test.check = [field = test.field](TestRun& bot) {
    Visit visit(*field, bot);
    Finding finding{.total = field->games()};
    CaseWalk walk(bot, finding.total, "game");
    while (const auto step = walk.next(finding)) {
      if (!visit.play(step->index, field->setup(step->index)).record.faults[0])
        finding.passed += step->weight;
      if (const auto spoilt = visit.void_finding()) return *spoilt;
      finding.failure = visit.first_fault;
    }
    const std::string against = field->against();
    finding.summary =
        walk.summary(finding) + (against.empty() ? "" : " Played" + against + '.') + visit.forfeit_note();
    return finding;
  };
}

}  // namespace arena
