// The check no_undefined_behaviour. Another check chooses the games, and only run-time errors in them count.
#include <fmt/core.h>

#include "grading/rubric.hpp"
#include "output/replay/reproduction.hpp"
#include "referee/story.hpp"

namespace arena {
namespace {

const char* limit_in(const Fault& fault) {
  if (fault.is_stack_overflow) return "ran out of stack";
  if (fault.kind == FaultKind::timeout) return "ran out of time";
  if (fault.kind == FaultKind::memory) return "ran out of memory";
  return fault.kind == FaultKind::load_error ? "did not load" : nullptr;
}

// What one build of the bot did in the games, up to its first error or limit.
struct Watch {
  std::optional<Failure> error;
  const char* limit_met = nullptr;
  std::optional<Case> timed_out;
  std::string coverage;
};

Watch watch(const TestRun& test, const Program& program, Duration budget, const Check& games) {
  Watch seen;
  TestRun::Subject subject{test.subject().game, test.limits(), test.subject().sandbox, program,
                           test.subject().jobs.load()};
  subject.on_fault = [&](TestRun& run, const Setup& setup, const GameRecord& record, std::uint64_t seed) {
    const char* limit = limit_in(*record.faults[0]);
    if (limit == nullptr && !is_run_time_error(*record.faults[0])) return;
    const std::lock_guard lock(subject.mutex);
    if (limit == nullptr) seen.error = run.explain(setup, record, seed);
    seen.limit_met = limit;
    seen.timed_out.reset();
    if (record.faults[0]->kind == FaultKind::timeout)
      seen.timed_out = case_of(subject.game, setup, record, 0, seed, subject.limits);
    throw CutShort();
  };
  TestRun run(subject, budget, false);
  try {
    const Finding finding = games(run);
    seen.limit_met = nullptr;
    seen.coverage = finding.failure ? "Games that it spoilt in other ways ended there." : finding.summary;
    return seen;
  } catch (const OverBudget&) {
    seen.limit_met = "used up this test's budget";
  } catch (const CutShort&) {
    // `seen` says why.
  }
  seen.coverage = fmt::format("Stopped at {}.", run.place());
  return seen;
}

// Slowness is for the other tests to judge, on the usual build.
Finding finding_of(const Watch& seen, const std::string& how) {
  if (seen.error) return {0, 1, how + ", the bot made an error.", seen.error};
  const std::string limit =
      seen.limit_met == nullptr
          ? ""
          : fmt::format(" There it {}, which costs nothing in this test.", seen.limit_met);
  return {1, 1, fmt::format("{}, the bot made no error. {}{}", how, seen.coverage, limit)};
}

bool is_slow_anyway(const TestRun::Subject& subject, const Case& one_case, Duration budget) {
  Launcher launcher(subject.sandbox);
  BotSeat seat(launcher, subject.program, subject.limits);
  seat.stop_at(budget);
  const std::optional<Fault> fault = reproduce(subject.game, one_case, seat, {}).record.faults[0];
  return fault && fault->kind == FaultKind::timeout;
}

Finding look_for_errors(const TestRun& test, const Check& games) {
  const TestRun::Subject& subject = test.subject();
  if (!subject.rebuild) {
    return finding_of(watch(test, subject.program, test.budget(), games),
                      subject.program.runtime == &python_runtime
                          ? "Under Python's own run-time checks"
                          : "Played as it is, since only a source can be built with run-time checks");
  }
  std::optional<Finding> finding;
  std::optional<Fault> unbuilt;
  for (const BuildKind kind : checked_kinds) {
    const Bot checked = subject.rebuild(kind);
    unbuilt = checked.fault;
    if (checked.fault) continue;
    // A bot that is slow without the optimiser gets further with it.
    const Watch seen =
        watch(test, checked.program, test.budget() / 10 * (kind == BuildKind::checked ? 1 : 9), games);
    finding = finding_of(seen, "Built with run-time checks for undefined behaviour");
    if (finding->failure) finding->failure->replay->needs_checks = true;
    if (seen.error || seen.limit_met == nullptr) break;
    if (seen.timed_out && is_slow_anyway(subject, *seen.timed_out, test.budget())) break;
  }
  return finding ? *finding : Finding{0, 1, describe_fault("With run-time checks, your bot", *unbuilt)};
}

}  // namespace

std::function<Finding(TestRun&)> without_undefined_behaviour(Check games) {
  return [games = std::move(games)](TestRun& test) { return look_for_errors(test, games); };
}

}  // namespace arena
