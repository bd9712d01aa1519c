#include "tournament/run/sequential_match.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "base/system/interrupt.hpp"
#include "base/system/parallel.hpp"
#include "base/text/progress.hpp"
#include "tournament/run/match_trials.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_writer.hpp"

namespace arena {
namespace {

constexpr std::int64_t fewest_in_a_batch = 25;
constexpr std::int64_t fewest_in_a_probe = 60;

std::int64_t rounded_up(std::int64_t number, std::int64_t step) { return (number + step - 1) / step * step; }

// A round is the game of one index in each of the match's pairings. Most matches have one pairing.
using MatchRound = std::vector<GameRecord>;

// New processes for each of the pairings.
class MatchPlay {
 public:
  MatchPlay(const Tournament& match, Launcher& launcher, TimeLedger& ledger) {
    for (Schedule schedule(match); const std::optional<Pairing> pairing = schedule.next();)
      pairings.emplace_back(match, *pairing, launcher, ledger);
  }

  MatchRound play(std::int64_t index) {
    MatchRound round;
    for (PairingPlay& pairing : pairings) round.push_back(pairing.play(index));
    return round;
  }

  std::deque<PairingPlay> pairings;
};

// All that has been handed in of one pairing.
struct StoredPairing {
  StoredPairing(const Tournament& match, RunWriter& writer, const Pairing& pairing)
      : total(pairing), draft(writer, pairing), logs(match.sides(), OutputLog(match.limits.output)) {}

  void add_times_and_output(const PairingResult& played) {
    for (Side side = 0; side < logs.size(); ++side) {
      total.sides[side].call_times += played.sides[side].call_times;
      for (const OutputPiece& piece : played.sides[side].output) {
        logs[side].move_to(piece.game, piece.call);
        logs[side].append(piece.text);
      }
    }
  }

  void finish() {
    total.evidence = evidence.total();
    for (Side side = 0; side < logs.size(); ++side) total.sides[side].output = logs[side].pieces();
    draft.finish(total);
  }

  PairingResult total;
  RunWriter::Draft draft;
  std::vector<OutputLog> logs;
  EvidenceCounter evidence;
};

// A match begins in one set of processes. If its bots then prove to play just as fresh ones would, workers
// go on with batches of whole sets, each in fresh processes, and hand them in in order.
class SequentialMatch {
 public:
  SequentialMatch(const Database& database, const Tournament& match, double margin, Reporter& reporter)
      : match_(match),
        batch_(rounded_up(fewest_in_a_batch, static_cast<std::int64_t>(match.rules->setup_count()))),
        progress_(reporter, "Playing", match.games_per_pairing()),
        writer_(database, match),
        ledger_(match),
        trials_(match),
        share_test_(match.rules->setup_count() / match.games_per_trial(), margin),
        difference_test_(margin) {
    for (Schedule schedule(match); const std::optional<Pairing> pairing = schedule.next();)
      stored_.emplace_back(match, writer_, *pairing);
  }

  // Gives the number of each pairing's games that count.
  std::int64_t play(const Sandbox& sandbox, int jobs, MatchDecision& decision) {
    run_workers(
        1, [&] { begin(sandbox); }, [&] { progress_.draw(); });
    dealt_ = handed_in_;
    run_workers(
        jobs, [&] { work(sandbox); }, [&] { progress_.draw(); });
    for (StoredPairing& pairing : stored_) pairing.finish();
    writer_.commit();
    decision.better = better_;
    decision.is_exact = better_ != Better::undecided && !has_variation();
    return handed_in_;
  }

 private:
  bool is_decided() const { return better_ != Better::undecided; }
  bool has_variation() const {
    return match_.random_moves > 0 || std::ranges::any_of(stored_, [](const StoredPairing& pairing) {
             return pairing.evidence.has_variation();
           });
  }

  // A bot with a generator or a memory of its own would play the same batch again and again.
  void begin(const Sandbox& sandbox) {
    const std::int64_t probe = rounded_up(fewest_in_a_probe, batch_);
    Launcher launcher(sandbox);
    MatchPlay lasting(match_, launcher, ledger_);
    MatchPlay fresh(match_, launcher, ledger_);
    bool plays_as_fresh = true;
    while (handed_in_ < match_.games_per_pairing() && !is_decided() &&
           (!plays_as_fresh || handed_in_ < 2 * probe)) {
      MatchRound round = lasting.play(handed_in_);
      if (plays_as_fresh && handed_in_ >= probe)
        plays_as_fresh = std::ranges::equal(round, fresh.play(handed_in_), {}, EvidenceCounter::course_of,
                                            EvidenceCounter::course_of);
      hand_in(round);
    }
    add_times_and_output(lasting);
  }

  void work(const Sandbox& sandbox) {
    Launcher launcher(sandbox);
    for (std::int64_t first = 0;
         (first = dealt_.fetch_add(batch_)) < match_.games_per_pairing() && !is_decided();) {
      MatchPlay batch(match_, launcher, ledger_);
      std::vector<MatchRound> rounds;
      for (std::int64_t index = first;
           index < std::min(first + batch_, match_.games_per_pairing()) && !is_decided(); ++index)
        rounds.push_back(batch.play(index));
      std::unique_lock lock(mutex_);
      while (!turn_.wait_for(lock, std::chrono::milliseconds(100),
                             [&] { return handed_in_ == first || is_decided(); }))
        check_interrupt();
      if (is_decided()) return;
      for (MatchRound& round : rounds) hand_in(round);
      add_times_and_output(batch);
      turn_.notify_all();
    }
  }

  void hand_in(MatchRound& round) {
    for (std::size_t place = 0; StoredPairing & pairing : stored_) {
      GameRecord& record = round[place++];
      if (const auto means = trials_.add(pairing.total.pairing, record)) {
        share_test_.add((*means)[0]);
        difference_test_.add((*means)[0], (*means)[1]);
      }
      pairing.total.count(record);
      pairing.evidence.add(match_.compared_setup(handed_in_), record);
      pairing.draft.add(handed_in_, record);
    }
    progress_.advance();
    if (++handed_in_ % batch_ != 0 && handed_in_ != match_.games_per_pairing()) return;
    better_ = match_.is_duel_by_wins() ? share_test_.decision(has_variation())
                                       : difference_test_.decision(has_variation());
  }

  void add_times_and_output(const MatchPlay& played) {
    for (std::size_t place = 0; place < stored_.size(); ++place)
      stored_[place].add_times_and_output(played.pairings[place].result());
  }

  const Tournament& match_;
  std::int64_t batch_;
  Progress progress_;
  RunWriter writer_;
  std::deque<StoredPairing> stored_;
  TimeLedger ledger_;
  MatchTrials trials_;
  SequentialTest share_test_;
  DifferenceTest difference_test_;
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
  const std::int64_t planned = match.games_per_pairing();
  const std::int64_t games = SequentialMatch(database, match, margin, reporter).play(sandbox, jobs, decision);
  match.repeat = static_cast<int>(games / static_cast<std::int64_t>(match.rules->setup_count()));
  const Transaction transaction(database);
  renumber_games(database, match, planned);
  write_tournament(database, match);
  transaction.commit();
  return decision;
}

}  // namespace arena
