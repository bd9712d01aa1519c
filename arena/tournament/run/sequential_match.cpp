#include "tournament/run/sequential_match.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>

#include "base/system/interrupt.hpp"
#include "base/system/parallel.hpp"
#include "base/text/progress.hpp"
#include "tournament/evidence.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_writer.hpp"

namespace arena {
namespace {

constexpr std::int64_t fewest_in_a_batch = 25;
constexpr std::int64_t fewest_in_a_probe = 60;

std::int64_t rounded_up(std::int64_t number, std::int64_t step) { return (number + step - 1) / step * step; }

// A match begins in one pair of processes. If its bots then prove to play just as fresh ones would, workers
// go on with batches of whole sets, each in fresh processes, and hand them in in order.
class SequentialMatch {
 public:
  SequentialMatch(const Database& database, const Tournament& match, double margin, Reporter& reporter)
      : match_(match),
        batch_(rounded_up(fewest_in_a_batch, static_cast<std::int64_t>(match.rules->setup_count()))),
        progress_(reporter, "Playing", match.games_per_pairing()),
        total_{find_pairing(match, 0).value()},
        writer_(database, match),
        draft_(writer_, total_.pairing),
        ledger_(match),
        test_(match.rules->setup_count() / match.games_per_trial(), margin),
        logs_{OutputLog(match.limits.output), OutputLog(match.limits.output)} {}

  // Gives the number of games that count.
  std::int64_t play(const Sandbox& sandbox, int jobs, MatchDecision& decision) {
    run_workers(
        1, [&] { begin(sandbox); }, [&] { progress_.draw(); });
    dealt_ = handed_in_;
    run_workers(
        jobs, [&] { work(sandbox); }, [&] { progress_.draw(); });
    total_.evidence = evidence_.total();
    for (const Side side : {0U, 1U}) total_.output[side] = logs_[side].pieces();
    draft_.finish(total_);
    writer_.commit();
    decision.better = better_;
    decision.is_exact = better_ != Better::undecided && !has_variation();
    return handed_in_;
  }

 private:
  bool is_decided() const { return better_ != Better::undecided; }
  bool has_variation() const { return match_.random_moves > 0 || evidence_.has_variation(); }

  // A bot with a generator or a memory of its own would play the same batch again and again.
  void begin(const Sandbox& sandbox) {
    const std::int64_t probe = rounded_up(fewest_in_a_probe, batch_);
    Launcher launcher(sandbox);
    std::map<std::int64_t, std::uint64_t> fresh_courses;
    const auto remember = [&](std::int64_t index, GameRecord& record) {
      fresh_courses[index] = EvidenceCounter::course_of(record);
    };
    play_pairing(match_, total_.pairing, launcher, ledger_, remember, {probe, 2 * probe});
    bool plays_as_fresh = true;
    const auto compare = [&](std::int64_t index, GameRecord& record) {
      if (fresh_courses.contains(index) && fresh_courses[index] != EvidenceCounter::course_of(record))
        plays_as_fresh = false;
      hand_in(record);
    };
    const auto is_enough = [&] { return is_decided() || (plays_as_fresh && handed_in_ == 2 * probe); };
    add(play_pairing(match_, total_.pairing, launcher, ledger_, compare, {.is_enough = is_enough}));
  }

  void work(const Sandbox& sandbox) {
    Launcher launcher(sandbox);
    for (std::int64_t first = 0;
         (first = dealt_.fetch_add(batch_)) < match_.games_per_pairing() && !is_decided();) {
      std::vector<GameRecord> records;
      const auto keep = [&](std::int64_t /*index*/, GameRecord& record) {
        records.push_back(std::move(record));
      };
      const PairingResult result = play_pairing(match_, total_.pairing, launcher, ledger_, keep,
                                                {first, first + batch_, [&] { return is_decided(); }});
      std::unique_lock lock(mutex_);
      while (!turn_.wait_for(lock, std::chrono::milliseconds(100),
                             [&] { return handed_in_ == first || is_decided(); }))
        check_interrupt();
      if (is_decided()) return;
      for (GameRecord& record : records) hand_in(record);
      add(result);
      turn_.notify_all();
    }
  }

  void hand_in(GameRecord& record) {
    const Side first = total_.pairing.entrants[0] == 0 ? 0 : 1;
    trial_.count(record.result, first);
    if (std::cmp_equal(trial_.games(), match_.games_per_trial()))
      test_.add(std::exchange(trial_, {}).score() / static_cast<double>(match_.games_per_trial()));
    evidence_.add(match_.compared_setup(handed_in_), record);
    draft_.add(handed_in_++, record);
    progress_.advance();
    if (handed_in_ % batch_ == 0 || handed_in_ == match_.games_per_pairing())
      better_ = test_.decision(has_variation());
  }

  void add(const PairingResult& result) {
    for (const Side side : {0U, 1U}) {
      total_.tallies[side] += result.tallies[side];
      total_.call_times[side] += result.call_times[side];
      for (const OutputPiece& piece : result.output[side]) {
        logs_[side].move_to(piece.game, piece.call);
        logs_[side].append(piece.text);
      }
    }
  }

  const Tournament& match_;
  std::int64_t batch_;
  Progress progress_;
  PairingResult total_;
  RunWriter writer_;
  RunWriter::Draft draft_;
  TimeLedger ledger_;
  Tally trial_;
  SequentialTest test_;
  EvidenceCounter evidence_;
  std::array<OutputLog, 2> logs_;
  std::atomic<Better> better_{Better::undecided};
  std::atomic<std::int64_t> dealt_{0};
  std::int64_t handed_in_ = 0;
  std::mutex mutex_;
  std::condition_variable turn_;
};

}  // namespace

MatchDecision play_until_decided(const Database& database, Tournament& match, double margin,
                                 const Sandbox& sandbox, int jobs, Reporter& reporter) {
  MatchDecision decision{.margin = margin};
  const std::int64_t games = SequentialMatch(database, match, margin, reporter).play(sandbox, jobs, decision);
  match.repeat = static_cast<int>(games / static_cast<std::int64_t>(match.rules->setup_count()));
  const Transaction transaction(database);
  write_tournament(database, match);
  transaction.commit();
  return decision;
}

}  // namespace arena
