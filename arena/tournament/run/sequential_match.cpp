#include "tournament/run/sequential_match.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "tournament/run/match_trials.hpp"
#include "tournament/store/queries.hpp"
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

struct TimesAndOutput {
  std::vector<CallTimes> times;  // by side
  std::vector<OutputLog> logs;

  void add(const PairingResult& played, std::int64_t games = INT64_MAX) {
    for (Side side = 0; side < logs.size(); ++side) {
      times[side] += played.sides[side].call_times;
      for (const OutputPiece& piece : played.sides[side].output) {
        if (piece.game >= games) break;
        logs[side].move_to(piece.game, piece.call);
        logs[side].append(piece.text);
      }
    }
  }
};

// All that has been handed in of one pairing.
struct StoredPairing {
  StoredPairing(const Tournament& match, RunWriter& writer, const Pairing& pairing)
      : total(pairing),
        draft(writer, pairing),
        of_ended_processes{std::vector<CallTimes>(match.sides()),
                           std::vector(match.sides(), OutputLog(match.limits.output))} {}

  void finish(const PairingResult& of_running_processes) {
    TimesAndOutput all = of_ended_processes;
    all.add(of_running_processes);
    total.evidence = evidence.total();
    for (Side side = 0; side < all.logs.size(); ++side) {
      total.sides[side].call_times = all.times[side];
      total.sides[side].output = all.logs[side].pieces();
    }
    draft.finish(total);
  }

  PairingResult total;
  RunWriter::Draft draft;
  TimesAndOutput of_ended_processes;
  EvidenceCounter evidence;
};

// A match begins in one set of processes. If its bots then prove to play just as fresh ones would, workers
// go on with batches of whole sets, each in fresh processes, and hand them in in order.
class SequentialMatch {
 public:
  SequentialMatch(const Database& database, const Tournament& match, double margin, Reporter& reporter)
      : database_(database),
        match_(match),
        reporter_(reporter),
        batch_(rounded_up(fewest_in_a_batch, static_cast<std::int64_t>(match.rules->setup_count()))),
        writer_(database, match),
        ledger_(match),
        trials_(match),
        share_test_(match.rules->setup_count() / match.games_per_trial(), margin),
        difference_test_(margin) {
    for (Schedule schedule(match); const std::optional<Pairing> pairing = schedule.next();)
      stored_.emplace_back(match, writer_, *pairing);
  }

  // Takes up the games that an earlier command has stored.
  void recall() {
    const Tournament earlier = load_tournament(database_);
    std::size_t pairings = 0;
    for_each_pairing(database_, earlier, [&](const PairingResult& played) {
      stored_.at(pairings++).of_ended_processes.add(played);
    });
    GameLoader games(database_, earlier);
    for (std::int64_t index = 0; pairings > 0 && index < earlier.games_per_pairing(); ++index) {
      MatchRound round;
      for (StoredPairing& pairing : stored_) {
        std::optional<StoredGame> game = games.load(game_id(earlier, pairing.total.pairing.id, index));
        if (!game) database_.fail_as_damaged("a pairing lacks one of its games");
        PairingResult printed(pairing.total.pairing);
        for (Side side = 0; side < printed.sides.size(); ++side)
          printed.sides[side].output = game->output[side];
        pairing.of_ended_processes.add(printed);
        round.push_back(std::move(game->record));
      }
      count(round);
    }
    if (pairings == 0) return;
    reporter_.note("Going on from " + score_in_words());
    take_up_again();
  }

  // Gives the number of sets that count.
  int play(const Sandbox& sandbox, int jobs, MatchDecision& decision) {
    const auto show = [&] {
      const std::lock_guard lock(mutex_);
      reporter_.show_status("Playing until decided: " + score_in_words());
    };
    try {
      run_workers(
          1, [&] { begin(sandbox); }, show);
      dealt_ = handed_in_;
      run_workers(
          jobs, [&] { work(sandbox); }, show);
    } catch (const Interrupted&) {
      if (handed_in_ == 0) throw;
      try {
        store();
      } catch (const Interrupted&) {
        // Many games take too long to store now. Those of the last few seconds are played again.
      }
      throw Interrupted("Undecided after " + score_in_words());
    }
    reporter_.show_status("");
    store();
    decision.better = better_;
    decision.is_exact = better_ != Better::undecided && !has_variation();
    return sets();
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::int64_t set_size() const { return static_cast<std::int64_t>(match_.rules->setup_count()); }
  int sets() const { return static_cast<int>(handed_in_ / set_size()); }

  std::string score_in_words() const {
    const auto figure = [&](std::size_t id) {
      const std::string name = text::printable(match_.entrants[id].name);
      const double mean = means_[id].count > 0 ? means_[id].mean() : 0;
      return match_.rank_by == RankBy::points ? fmt::format("{} {}", name, text::decimal(mean))
                                              : fmt::format("{} {:.1f}%", name, 100 * mean);
    };
    return fmt::format("{}: {}, {}.", text::counted(handed_in_ * std::ssize(stored_), "game"), figure(0),
                       figure(1));
  }

  // Leaves a whole run of the sets so far, whatever happens next.
  void store(const MatchPlay* running = nullptr) {
    Tournament so_far = match_;
    so_far.repeat = sets();
    for (std::size_t place = 0; StoredPairing & pairing : stored_)
      pairing.finish(running != nullptr ? running->pairings[place++].result()
                                        : PairingResult(pairing.total.pairing));
    writer_.in_batch([&] {
      renumber_games(database_, match_.games_per_pairing(), handed_in_);
      write_tournament(database_, so_far);
    });
    writer_.commit();
  }

  void take_up_again() {
    writer_.in_batch([&] {
      database_.execute("DELETE FROM pairings; DELETE FROM output");
      renumber_games(database_, handed_in_, match_.games_per_pairing());
    });
  }

  void store_if_due(const MatchPlay* running) {
    const Clock::time_point began = Clock::now();
    if (began < next_storing_) return;
    store(running);
    take_up_again();
    next_storing_ = Clock::now() + std::max<Duration>(std::chrono::seconds(1), 30 * (Clock::now() - began));
  }

  bool is_decided() const { return better_ != Better::undecided; }
  bool has_variation() const {
    return match_.random_moves > 0 || std::ranges::any_of(stored_, [](const StoredPairing& pairing) {
             return pairing.evidence.has_variation();
           });
  }

  // A bot with a generator or a memory of its own would play the same batch again and again.
  void begin(const Sandbox& sandbox) {
    const std::int64_t probe = rounded_up(fewest_in_a_probe, batch_);
    const std::int64_t start = rounded_up(handed_in_, batch_);
    Launcher launcher(sandbox);
    MatchPlay lasting(match_, launcher, ledger_);
    MatchPlay fresh(match_, launcher, ledger_);
    bool plays_as_fresh = true;
    try {
      while (handed_in_ < match_.games_per_pairing() && !is_decided() &&
             (!plays_as_fresh || handed_in_ < start + 2 * probe)) {
        std::vector<MatchRound> set;
        for (std::int64_t index = handed_in_; index < handed_in_ + set_size(); ++index) {
          const MatchRound& round = set.emplace_back(lasting.play(index));
          if (plays_as_fresh && index >= start + probe)
            plays_as_fresh = std::ranges::equal(round, fresh.play(index), {}, EvidenceCounter::course_of,
                                                EvidenceCounter::course_of);
        }
        const std::lock_guard lock(mutex_);
        hand_in(set, &lasting);
      }
    } catch (const Interrupted&) {
      add_times_and_output(lasting, handed_in_);
      throw;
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
      add_times_and_output(batch);
      hand_in(rounds);
      turn_.notify_all();
    }
  }

  // Whole sets.
  void hand_in(std::vector<MatchRound>& rounds, const MatchPlay* running = nullptr) {
    for (MatchRound& round : rounds) {
      count(round);
      for (std::size_t place = 0; StoredPairing & pairing : stored_)
        pairing.draft.add(handed_in_ - 1, round[place++]);
    }
    store_if_due(running);
  }

  void count(const MatchRound& round) {
    for (std::size_t place = 0; StoredPairing & pairing : stored_) {
      const GameRecord& record = round[place++];
      if (const auto means = trials_.add(pairing.total.pairing, record)) {
        share_test_.add((*means)[0]);
        difference_test_.add((*means)[0], (*means)[1]);
        for (const std::size_t id : {0, 1}) means_[id].add((*means)[id]);
      }
      pairing.total.count(record);
      pairing.evidence.add(match_.compared_setup(handed_in_), record);
    }
    if (++handed_in_ % batch_ != 0 && handed_in_ != match_.games_per_pairing()) return;
    better_ = match_.is_duel_by_wins() ? share_test_.decision(has_variation())
                                       : difference_test_.decision(has_variation());
  }

  void add_times_and_output(const MatchPlay& played, std::int64_t games = INT64_MAX) {
    for (std::size_t place = 0; place < stored_.size(); ++place)
      stored_[place].of_ended_processes.add(played.pairings[place].result(), games);
  }

  const Database& database_;
  const Tournament& match_;
  Reporter& reporter_;
  std::int64_t batch_;
  Clock::time_point next_storing_ = Clock::now() + std::chrono::seconds(1);
  std::array<Sample, 2> means_;  // of each entrant, by trial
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
  SequentialMatch sequence(database, match, margin, reporter);
  sequence.recall();
  match.repeat = sequence.play(sandbox, jobs, decision);
  return decision;
}

}  // namespace arena
