#include "grading/test_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"
#include "referee/story.hpp"
#include "referee/table.hpp"

namespace arena {
namespace {

// A test plays far more games than a pairing does. Fresh processes keep a small leak, which no
// tournament would notice, from failing it.
constexpr std::int64_t games_per_process = 1000;

}  // namespace

// The budget is looked at after every call, as one game may be very long.
class TestRun::BudgetedSeat : public Seat {
 public:
  BudgetedSeat(TestRun& test, const Setup& setup) : test_(test), setup_(setup), seat_(test.seat()) {}

  void begin_game(const Message& opening, std::uint64_t seed) override { seat_.begin_game(opening, seed); }
  std::optional<Fault> call(const Call& call, Message& answer) override {
    std::optional<Fault> fault = seat_.call(call, answer);
    if (!fault) test_.note_call(setup_, call);
    return within_budget(std::move(fault));
  }
  std::optional<Fault> end_game() override { return within_budget(seat_.end_game()); }
  Duration last_call_time() const override { return seat_.last_call_time(); }
  void dismiss(Fault& fault) override { seat_.dismiss(fault); }

 private:
  std::optional<Fault> within_budget(std::optional<Fault> fault) {
    // Only the first thread to bring that habit names the file.
    if (seat_.habits() != 0 &&
        (seat_.habits() & ~test_.subject_.habits.fetch_or(seat_.habits()) & protocol::opens_files) != 0)
      test_.subject_.missed_file = seat_.missed_file();
    test_.check_budget();
    return fault;
  }

  TestRun& test_;
  const Setup& setup_;
  BotSeat& seat_;
};

TestRun::~TestRun() {
  const std::lock_guard lock(subject_.mutex);
  if (seat_) subject_.times += seat_->call_times();
}

Launcher& TestRun::launcher() { return *launcher_ ? **launcher_ : launcher_->emplace(subject_.sandbox); }

// Each part has a process of its own and a share of the budget. Its time is charged when it is remembered.
void TestRun::work_ahead(std::size_t parts, const std::function<void(std::size_t, BotUnderTest&)>& work) {
  std::atomic<std::size_t> next{0};
  run_workers(std::min(subject_.jobs.load(), static_cast<int>(parts)), [&] {
    // A worker's parts share a launcher, as an interpreter is slow to start.
    const auto launcher = std::make_shared<std::optional<Launcher>>();
    for (std::size_t index = next++; index < parts; index = next++) {
      TestRun part(subject_, budget_ / parts, all_or_nothing_);
      part.launcher_ = launcher;
      try {
        work(index, part);
      } catch (const OverBudget&) {
        // The check itself goes on from here, against the whole budget.
      } catch (const CutShort&) {
        // The other parts go on, so that the same games are played for any number of jobs.
      }
    }
  });
}

// A sample serves only the tests that must skip too.
const void* TestRun::remember(const std::string& key, const std::function<std::shared_ptr<void>()>& play) {
  const auto entry = [&](const char* kind) -> auto& {
    const std::lock_guard lock(subject_.mutex);
    return subject_.remembered[key + kind];
  };
  auto& whole = entry("");
  auto& sample = entry(" sample");
  const auto& [found, cost] = !whole.first && sample.first && must_skip() ? sample : whole;
  if (found) {
    charged_ += cost;
    check_budget();
    return found.get();
  }
  const Duration before = time_used();
  const std::int64_t skips_before = skips_;
  std::shared_ptr<void> played = play();
  auto& kept = skips_ == skips_before ? whole : sample;
  kept = {std::move(played), time_used() - before};
  return kept.first.get();
}

bool TestRun::must_skip() {
  if (overrun_ == Overrun::throws || time_used() < budget_) return false;
  if (!sampled_from_) sampled_from_ = place_;
  ++skips_;
  return true;
}

Finding TestRun::judge(const std::function<Finding(TestRun&)>& check) {
  Finding finding = check(*this);
  if (sampled_from_) {
    finding.coverage = fmt::format(
        "The bot takes a lot of time, so after {} only a sample was played, spread over all the cases. That "
        "costs no points.",
        *sampled_from_);
    finding.doubt = fmt::format("it was judged on a sample, as the bot had used {} by {}",
                                text::format_duration(budget_), *sampled_from_);
  }
  return finding;
}

BotSeat& TestRun::seat() {
  return seat_ ? *seat_ : seat_.emplace(launcher(), subject_.program, subject_.limits);
}

void TestRun::check_budget() const {
  if (overrun_ == Overrun::throws && time_used() >= budget_) throw OverBudget();
}

void TestRun::note_call(const Setup& setup, const Call& call) {
  const Duration time = seat_->last_call_time();
  if (subject_.on_call) subject_.on_call(place_, time);
  if (time < limits().longest_move() / 100) return;
  const std::lock_guard lock(subject_.mutex);
  auto& calls = subject_.slow_calls;
  if (!calls.empty() && time < 2 * calls.back().first) return;
  subject_.slow_setup = setup;
  std::string words = subject_.game.describe_call(setup, call);
  if (calls.empty() || words != calls.back().second) calls.emplace_back(time, std::move(words));
}

GameRecord TestRun::play(const Setup& setup, std::uint64_t seed, Seat& opponent, const Foresight& foresight) {
  seat().foresee_next_game(foresight);
  return play_seated(setup, {{nullptr, &opponent}, {seed}});
}

GameRecord TestRun::play_seated(const Setup& setup, Seating seating) {
  if (games_in_process_ > games_per_process) {
    seat().restart();
    games_in_process_ = 0;
  }
  ++games_in_process_;
  if (overrun_ == Overrun::throws) seat().stop_at(budget_ - charged_);
  BudgetedSeat bot(*this, setup);
  seating.seats.at(0) = &bot;
  GameRecord record = play_game(subject_.game, setup, seating);
  if (subject_.on_game && !(record.faults[0] && record.faults[0]->may_be_later))
    subject_.on_game(*this, setup, record, seating.seed(0));
  return record;
}

Failure TestRun::explain(const Setup& setup, const GameRecord& record, std::uint64_t seed) {
  const Game& game = subject_.game;
  constexpr std::ptrdiff_t steps_shown = 4;
  const Names names = feedback_names(0, record.sides());
  const Story story = retell(game, setup, record, effort::for_feedback);
  const std::vector<Step>& steps = story.steps;
  const bool faulted = record.faults[0].has_value();
  const auto wrong = std::find_if(steps.begin(), steps.end(), [&](const Step& step) {
    return step.side == Side{0} && (faulted ? step.is_fault : !step.mistake.empty());
  });

  std::string account = text::printable(game.describe_setup(setup, names)) + '\n';
  const std::ptrdiff_t skipped = std::max<std::ptrdiff_t>(0, wrong - steps.begin() - steps_shown);
  if (skipped > 0) account += "  … (the replay shows the earlier moves)\n";
  for (auto step = steps.begin() + skipped; step != wrong; ++step) {
    account += fmt::format("  {}\n", text::printable(sentence(*step, names)));
  }
  if (wrong != steps.begin()) account += board_lines(wrong[-1].board, game.axes(setup));
  const Case again = case_of(game, setup, record, 0, seed, limits());
  if (faulted) {
    Fault fault = *record.faults[0];
    find_cause_of_crash(fault, game, again, subject_.rebuild, launcher());
    if (fault.kind == FaultKind::timeout) {
      const std::lock_guard lock(subject_.stopping_places_mutex);
      fault.trace = subject_.stopping_places.try_emplace(to_token(again), fault.trace).first->second;
    }
    account += describe_fault(names[0], fault) +
               blame_on_skipped_call(fault, game, again, subject_.program, launcher());
    if (const auto& map = subject_.program.source_map; map && !fault.trace.empty()) {
      const std::string warnings = map->own_warnings(subject_.warnings, fault.trace[0].place);
      if (!warnings.empty())
        account +=
            "The compiler warned of that line:\n  | " + text::printable(text::lines(warnings)[0]) + '\n';
    }
  } else if (wrong != steps.end()) {
    account += text::printable(sentence(*wrong, names)) + '\n' + text::printable(wrong->mistake) + '\n';
  } else {
    account += verdict(record, names) + '\n';
    if (game.is_of_turns() && !story.sight.is_exact())
      account += "No mistake was found. " + sight_in_words(game, story.sight) + '\n';
  }
  Failure failure{account, again, faulted || (wrong != steps.end() && story.sight.is_exact())};
  failure.record = record;
  failure.is_fault = faulted;
  failure.is_timeout = faulted && record.faults[0]->kind == FaultKind::timeout;
  failure.habits = faulted ? record.faults[0]->habits : 0;
  return failure;
}

}  // namespace arena
