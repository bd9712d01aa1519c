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

Field::Field(const CheckSettings& settings, const config::Value& opponents, Rubric& rubric, bool plays_on)
    : field_{.game = rubric.game,
             .rules = rubric.game->read_rules(settings.rules, settings.seed),
             .seed = settings.seed,
             .limits = settings.limits,
             .random_moves = settings.random_moves},
      written_rules_(settings.rules) {
  if (const auto repeat = settings.test.find("repeat")) field_.repeat = repeat->small_integer(1, 100'000);
  for (const std::string& warning : read_entrants(opponents, field_)) rubric.warnings.push_back(warning);
  if (field_.entrants.empty()) opponents.fail("there is no opponent");
  require_room(*field_.rules, settings.limits, 1, settings.test);
  require_time(*field_.rules, static_cast<double>(size()) * field_.repeat,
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

std::string Field::describe() const {
  if (size() > 5) return text::counted(std::ssize(field_.entrants), "opponent");
  std::vector<std::string> names;
  names.reserve(size());
  for (const Entrant& opponent : field_.entrants) names.push_back(text::printable(opponent.name));
  return text::joined(names);
}

Visit::Played Visit::play(std::int64_t index, const Setup& setup) {
  if (!opponent_ || field_.opponent_in(index) != place_) meet(field_.opponent_in(index));
  if (std::optional<Fault> forfeit = bot_.seat().forfeit()) {
    ++forfeited_;
    return {{.faults = {std::move(forfeit)}, .result = Result::second_wins}};
  }
  const std::string& name = field_.tournament().entrants[place_].name;
  const std::uint64_t seed = field_.bots_seed(index);
  GameRecord game = bot_.play_seeded(setup, seed, opponent_.value().seat(), field_.opponents_seed(index));
  if (game.faults[1]) opponents_fault_ = describe_fault("its opponent " + name, *game.faults[1]);
  std::optional<Failure>& example = game.faults[0] ? first_fault : first_loss;
  if (game.result != Result::first_wins && !example) {
    example = bot_.explain(setup, game, seed);
    example->explanation.insert(0, fmt::format("Against {}: ", text::printable(name)));
  }
  return {std::move(game), bot_.seat().was_predictable() && opponent_.value().was_predictable()};
}

void Visit::start_afresh() {
  opponent_.reset();
  bot_.restart();
  bot_.seat().forgive_timeouts();
}

void Visit::meet(std::size_t place) {
  bot_.seat().begin_pairing();
  // The plans share one allowance of time-outs.
  if (!field_.tournament().entrants[place].is_plan()) bot_.seat().forgive_timeouts();
  opponent_.emplace(field_.tournament(), place_ = place, bot_.launcher());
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
  const config::Value opponents =
      settings.test.find("opponents").value_or(config::scalar_value("builtin:random", "opponents"));
  test.field = std::make_shared<Field>(settings, opponents, rubric);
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
    finding.summary = fmt::format("{} Played against {}.{}", walk.summary(finding), field->describe(),
                                  visit.forfeit_note());
    return finding;
  };
}

}  // namespace arena
