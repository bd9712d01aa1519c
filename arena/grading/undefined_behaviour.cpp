// The check no_undefined_behaviour. Another check chooses the games, and only run-time errors in them count.
#include <fmt/core.h>

#include "base/text/words.hpp"
#include "grading/rubric.hpp"
#include "referee/story.hpp"

namespace arena {
namespace {

// Shows a check one build of the bot, and ends that check at the first error or limit.
class ErrorWatch : public BotUnderTest {
 public:
  ErrorWatch(const TestRun& test, const Program& program, Duration budget)
      : subject_{test.subject().game, test.limits(), test.subject().sandbox, program},
        run_(subject_, budget, false) {}

  std::optional<Failure> error;
  std::string limit_met;  // which ended the games early
  std::string coverage;

  void watch(const Check& games) {
    try {
      const Finding finding = games(*this);
      coverage = finding.summary;
      if (finding.failure) coverage = fmt::format("Played {}.", text::counted(played_, "game"));
      if (faulted_ > 0)
        coverage += fmt::format(" A fault of another kind ended {} of them early.", text::grouped(faulted_));
      return;
    } catch (const OverBudget&) {
      limit_met = "used up this test's budget";
    } catch (const Stop&) {
      // `error` or `limit_met` says why.
    }
    coverage = fmt::format("Stopped in game {}, at {}.", text::grouped(played_), run_.place());
  }

  GameRecord play(const Setup& setup, std::uint64_t seed, Seat& opponent,
                  const std::vector<Turn>& likely) override {
    ++played_;
    GameRecord record = run_.play(setup, seed, opponent, likely);
    const std::optional<Fault>& fault = record.faults[0];
    if (!fault) return record;
    ++faulted_;
    if (is_run_time_error(*fault)) error = run_.explain(setup, record, seed);
    if (fault->kind == FaultKind::timeout) limit_met = "ran out of time";
    if (fault->kind == FaultKind::memory) limit_met = "ran out of memory";
    if (fault->kind == FaultKind::load_error) limit_met = "did not load";
    if (fault->is_stack_overflow) limit_met = "ran out of stack";
    if (error || !limit_met.empty()) throw Stop();
    return record;
  }

  Failure explain(const Setup& /*setup*/, const GameRecord& /*record*/, std::uint64_t /*seed*/) override {
    return {"", Case()};
  }
  bool may_stop_early() const override { return false; }
  void reached(std::string place) override { run_.reached(std::move(place)); }
  void work_ahead(std::size_t /*parts*/,
                  const std::function<void(std::size_t, BotUnderTest&)>& /*work*/) override {}

 private:
  struct Stop : std::exception {};

  const void* remember(const std::string& key, const std::function<std::shared_ptr<void>()>& play) override {
    std::shared_ptr<void>& found = remembered_[key];
    if (!found) found = play();
    return found.get();
  }

  TestRun::Subject subject_;
  TestRun run_;
  std::map<std::string, std::shared_ptr<void>> remembered_;
  std::int64_t played_ = 0, faulted_ = 0;
};

// Slowness is for the other tests to judge, on the usual build.
Finding finding_of(const ErrorWatch& watch, const std::string& how) {
  if (watch.error)
    return {0, 1, fmt::format("{}, the bot made an error. {}", how, watch.coverage), watch.error};
  const std::string limit =
      watch.limit_met.empty()
          ? ""
          : fmt::format(" There it {}, which costs nothing in this test.", watch.limit_met);
  return {1, 1, fmt::format("{}, the bot made no error. {}{}", how, watch.coverage, limit)};
}

Finding look_for_errors(const TestRun& test, const Check& games) {
  const TestRun::Subject& subject = test.subject();
  if (!subject.rebuild) {
    ErrorWatch watch(test, subject.program, test.budget());
    watch.watch(games);
    return finding_of(watch, subject.program.runtime == &python_runtime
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
    ErrorWatch watch(test, checked.program, test.budget() / 10 * (kind == BuildKind::checked ? 1 : 9));
    watch.watch(games);
    finding = finding_of(watch, "Built with run-time checks for undefined behaviour");
    if (finding->failure) finding->failure->replay->needs_checks = true;
    if (watch.limit_met.empty()) break;
  }
  return finding ? *finding : Finding{0, 1, describe_fault("With run-time checks, your bot", *unbuilt)};
}

}  // namespace

std::function<Finding(TestRun&)> without_undefined_behaviour(Check games) {
  return [games = std::move(games)](TestRun& test) { return look_for_errors(test, games); };
}

}  // namespace arena
