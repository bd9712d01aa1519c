#include "exploration/survey.hpp"

#include <fmt/core.h>

namespace arena {

const Exploration& Survey::explored(const Trial& trial) {
  const std::string key =
      fmt::format("{} {} {} {} {}", trial.seed, static_cast<int>(trial.coverage), trial.most_moves,
                  key_of(trial.first_answer.value_or(Message())), key_of(trial.setup));
  return bot_.once(key, [&] { return explorer_.explore(trial); });
}

Finding Survey::walk(const Cases& cases) {
  Finding finding{.total = cases.count};
  CaseWalk case_walk(bot_, cases.count, cases.noun);
  while (const auto step = case_walk.next(finding)) {
    if (passes(cases.trials_of(step->index), step->weight, finding)) finding.passed += step->weight;
    // Even one game of each case may take too long.
    if (account_.moves > cases.most_moves) finding.total = case_walk.covered();
  }
  account_.cases_covered = case_walk.covered();
  finding.summary = case_walk.summary(finding);
  return finding;
}

bool Survey::passes(const std::vector<Trial>& trials, std::int64_t weight, Finding& finding) {
  bool is_flawed = false;
  bool had_chance = false;
  bool was_sampled = false;
  for (auto trial = trials.begin(); trial != trials.end() && !is_flawed; ++trial) {
    const Exploration& found = explored(*trial);
    account_.games += found.games;
    account_.moves += found.moves;
    account_.was_cut_short = account_.was_cut_short || found.was_cut_short;
    account_.was_left_off = account_.was_left_off || found.was_left_off;
    account_.met_other_answers = account_.met_other_answers || found.met_other_answers;
    was_sampled = was_sampled || found.met_other_answers;
    is_flawed = found.showing(flaw_).has_value();
    had_chance = had_chance || is_flawed || found.gave_chance(flaw_);
    if (const auto& fault = found.showing(Flaw::fault); fault && !first_fault_)
      first_fault_.emplace(*trial, fault->record);
    if (is_flawed && !finding.failure) finding.failure = explain(*trial, found.showing(flaw_)->record);
  }
  account_.cases_idle += had_chance ? 0 : weight;
  account_.cases_sampled += was_sampled ? 1 : 0;
  return !is_flawed;
}

std::optional<Failure> Survey::explain_first_fault() {
  if (!first_fault_) return std::nullopt;
  return explain(first_fault_->first, first_fault_->second);
}

Failure Survey::explain(const Trial& trial, const GameRecord& record) {
  return bot_.explain(trial.setup, record, trial.seed);
}

}  // namespace arena
