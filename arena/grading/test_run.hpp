#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "output/replay/checked_play.hpp"
#include "players/process/bot_seat.hpp"
#include "referee/check.hpp"
#include "referee/table.hpp"

namespace arena {

struct OverBudget : std::exception {};
struct CutShort : std::exception {};

// What happens once a bot has used up its budget.
enum class Overrun { throws, samples };

// One bot under one test of a rubric.
class TestRun : public BotUnderTest {
 public:
  // What all the tests of one bot share.
  struct Subject {
    const Game& game;
    Limits limits;  // of the test in progress
    const Sandbox& sandbox;
    Program program;
    std::atomic<int> jobs = 1;
    Rebuild rebuild{};
    // Sees each game, on any thread, and may throw CutShort.
    std::function<void(TestRun&, const Setup&, const GameRecord&, std::uint64_t seed)> on_game{};
    std::function<void(const std::string& place, Duration took)> on_call{};  // on any thread
    std::function<void(const Setup&, const GameRecord&)> on_failed_game{};
    std::atomic<std::uint32_t> habits{};
    std::string missed_file{}, warnings{};
    std::uint32_t habits_told = 0;  // in the feedback on visible tests
    std::mutex mutex{};
    // Of the test in progress, in their order: each took twice as long as the one before.
    std::vector<std::pair<Duration, std::string>> slow_calls{};
    Setup slow_setup{};  // of the last of those
    // By token. A loop is stopped at any of its lines, but one case must read the same in every test.
    std::map<std::string, std::vector<SourceLine>> stopping_places{};
    std::mutex stopping_places_mutex{};  // as on_game may hold the other
    std::map<std::string, std::pair<std::shared_ptr<void>, Duration>> remembered{};  // with what each cost
    CallTimes times{};  // of the tests that have ended
  };

  TestRun(Subject& subject, Duration budget, bool all_or_nothing, Overrun overrun = Overrun::throws)
      : subject_(subject), budget_(budget), all_or_nothing_(all_or_nothing), overrun_(overrun) {}
  TestRun(const TestRun&) = delete;
  TestRun& operator=(const TestRun&) = delete;
  ~TestRun() override;

  GameRecord play(const Setup& setup, std::uint64_t seed, Seat& opponent,
                  const Foresight& foresight) override;
  Failure explain(const Setup& setup, const GameRecord& record, std::uint64_t seed) override;
  void restart() override { seat().restart(), games_in_process_ = 0; }
  bool may_stop_early() const override { return all_or_nothing_; }
  bool must_skip() override;
  void reached(std::string place) override { place_ = std::move(place); }
  void work_ahead(std::size_t parts, const std::function<void(std::size_t, BotUnderTest&)>& work) override;

  // For the checks whose opponents are bots too. The bot takes side 0, with the seed that is given for it.
  GameRecord play_seated(const Setup& setup, Seating seating);
  const Limits& limits() const { return subject_.limits; }
  Launcher& launcher();
  BotSeat& seat();

  Subject& subject() const { return subject_; }
  Duration budget() const { return budget_; }
  Duration time_used() const { return charged_ + (seat_ ? seat_->time_used() : Duration{}); }
  bool can_afford(Duration more) const { return overrun_ != Overrun::throws || more < budget_ - time_used(); }
  const std::string& place() const { return place_; }

  // Plays the check, and says in its coverage if it was only a sample.
  Finding judge(const std::function<Finding(TestRun&)>& check);

 private:
  class BudgetedSeat;
  const void* remember(const std::string& key, const std::function<std::shared_ptr<void>()>& play) override;
  void check_budget() const;
  void note_call(const Setup& setup, const Call& call);

  Subject& subject_;
  Duration budget_;
  bool all_or_nothing_;
  Overrun overrun_;
  std::optional<std::string> sampled_from_;  // the place at which the check first had to skip
  std::int64_t skips_ = 0;
  // Both start with the first game: a launcher pins its thread, and work started from there would share its
  // core.
  std::shared_ptr<std::optional<Launcher>> launcher_ = std::make_shared<std::optional<Launcher>>();
  std::optional<BotSeat> seat_;
  std::int64_t games_in_process_ = 0;
  Duration charged_{};  // for games that were remembered
  std::string place_;
};

}  // namespace arena
