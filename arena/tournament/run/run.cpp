#include "tournament/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>

#include "base/system/parallel.hpp"
#include "base/text/progress.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/plans.hpp"
#include "tournament/run/cost.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"
#include "tournament/store/run_writer.hpp"

namespace arena {

// Names, once each and while the run still goes on, the bots that most of its time goes to.
class SlowBotWatch {
 public:
  SlowBotWatch(const Tournament& tournament, const TimeLedger& ledger)
      : tournament_(tournament), ledger_(ledger) {
    // Whoever has set a limit has chosen how long to wait.
    if (tournament.limits.pairing || ledger.has_budget()) return;
    for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
      if (tournament.entrants[id].entry) bots_.push_back(id);
    }
  }

  void look(Reporter& reporter) {
    Duration all{};
    std::int64_t playing = 0;
    for (const std::size_t id : bots_) {
      all += ledger_.used(id);
      playing += ledger_.used(id) > Duration{} ? 1 : 0;
    }
    // Long enough to be felt, a good part of the run, and well above what the others take.
    const auto slow =
        std::max<Duration>({std::chrono::seconds(2), (std::chrono::steady_clock::now() - began_) / 4,
                            playing < 2 ? Duration{} : all * 4 / 3 / playing});
    for (const std::size_t id : bots_) {
      if (ledger_.used(id) < slow || !named_.insert(id).second) continue;
      reporter.warn(
          fmt::format("{} has taken {} so far, {}% of all the bots' time. To bound that, set `limits: "
                      "{{pairing: 5s}}`, or `budget` in a class_rank test.",
                      tournament_.entrants[id].name, text::rough_duration(ledger_.used(id)),
                      std::min<std::int64_t>(100, 100 * ledger_.used(id) / all)));
    }
  }

 private:
  const Tournament& tournament_;
  const TimeLedger& ledger_;
  std::vector<std::size_t> bots_;
  std::set<std::size_t> named_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

Run::Run(fs::path folder, bool resume, Reporter& reporter) : folder_(std::move(folder)), reporter_(reporter) {
  if (!holds_run(folder_)) return;
  lock_ = lock_folder(folder_);
  if (!resume) refuse_existing_run(folder_);
  stored_ = load_tournament(database_.emplace(open_run(folder_, true)));
}

void Run::require_settings_of(const Tournament& tournament) const {
  if (stored_) require_same_settings(*database_, *stored_, tournament);
}

void Run::begin(Tournament& tournament, const Protections& protections, int jobs, const fs::path& after) {
  if (!after.empty()) {
    const Tournament earlier = load_tournament(open_run(after, false));
    keep_seating(earlier, tournament);
    if (stored_) keep_seating(earlier, *stored_);
  }
  if (stored_) {
    require_settings_of(tournament);
    database_.emplace(open_run_to_write(folder_));
    if (!after.empty()) copy_earlier_rounds(after, *stored_, *database_);
    for (const std::string& note :
         resume_run(*database_, *std::exchange(stored_, std::nullopt), tournament, protections))
      reporter_.note(note);
  } else {
    draw_tables(tournament);
  }
  // Storing a large field keeps one core busy, so the others start on its war.
  parallel_for(2, jobs, [&](std::size_t task) {
    if (task == 1) {
      war_ = war_of_plans(tournament, jobs);
    } else if (!database_) {
      lock_ = create_run(folder_, tournament, [&](const Database& draft) {
        if (!after.empty()) copy_earlier_rounds(after, tournament, draft);
        record_sitting(draft, protections);
      });
      database_.emplace(open_run_to_write(folder_));
    }
  });
}

void Run::continue_match(Tournament& match, const Protections& protections) {
  Tournament earlier = stored_.value();
  const int sets = std::exchange(earlier.repeat, match.repeat);
  if (!earlier.ends_when_decided) refuse_existing_run(folder_);
  std::string difference = setting_difference(match, earlier);
  if (difference.empty() && !std::ranges::equal(earlier.entrants, match.entrants, plays_the_same))
    difference = "a bot has changed";
  if (!difference.empty())
    throw InputError(
        fmt::format("{}: the match in this folder cannot go on, because {}. Choose another --out.",
                    folder_.string(), difference));
  database_.emplace(open_run_to_write(folder_));
  if (!load_scores(*database_).empty()) match.repeat = std::max(match.repeat, sets);
  draw_tables(match);
  record_sitting(*database_, protections);
}

void Run::play(Tournament& tournament, const Sandbox& sandbox, int jobs, Duration budget) {
  TimeLedger ledger(tournament, budget);
  if (ledger.has_budget()) {
    for_each_pairing(*database_, tournament, [&](const PairingResult& stored) {
      for (Side side = 0; const std::size_t id : stored.pairing.entrants)
        ledger.charge(id, stored.sides[side++].call_times.total);
    });
  }
  tell_of_cost(tournament, jobs);
  SlowBotWatch watch(tournament, ledger);
  while (play_round(tournament, sandbox, jobs, ledger, watch) && tournament.is_in_rounds() &&
         std::chrono::steady_clock::now() < last_call) {
  }
  std::vector<int> spent;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    if (ledger.is_spent(id)) spent.push_back(static_cast<int>(id));
  }
  if (!spent.empty()) withdraw(*database_, tournament, spent);
}

// Under the usual clock, which nobody chose, most bots take a tiny part of their time.
void Run::tell_of_cost(const Tournament& tournament, int jobs) const {
  const auto has_chosen_clock = [&](const Entrant& entrant) {
    const Limits& limits = entrant.limits ? *entrant.limits : tournament.limits;
    return entrant.entry && (limits.move || limits.game);
  };
  if (std::ranges::none_of(tournament.entrants, has_chosen_clock)) return;
  const RunCost cost = estimate_cost(tournament, load_scores(*database_));
  if (cost.processor_time >= std::chrono::hours(1)) reporter_.note(cost.in_words(tournament, jobs));
}

bool Run::play_round(const Tournament& tournament, const Sandbox& sandbox, int jobs, TimeLedger& ledger,
                     SlowBotWatch& watch) {
  Schedule schedule = load_schedule(*database_, tournament);
  const std::int64_t pairings = schedule.count_remaining();
  if (pairings == 0) return false;
  const int round = Schedule(schedule).next()->round;
  Progress progress(reporter_,
                    tournament.rounds > 1 && tournament.format != knockout_format
                        ? fmt::format("Round {} of {}", round + 1, tournament.rounds)
                        : "Playing",
                    pairings * tournament.games_per_pairing());
  RunWriter writer(*database_, tournament);
  std::mutex schedule_mutex;

  const auto next_pairing = [&] {
    const std::lock_guard lock(schedule_mutex);
    return schedule.next();
  };
  const auto work = [&] {
    Launcher launcher(sandbox);
    while (const std::optional<Pairing> pairing = next_pairing()) {
      const auto is_spent = [&](std::size_t id) { return ledger.is_spent(id); };
      if (std::ranges::all_of(pairing->entrants, is_spent)) {
        progress.advance(tournament.games_per_pairing());
        continue;
      }
      RunWriter::Draft draft(writer, *pairing);
      const PairingResult result =
          play_pairing(tournament, *pairing, launcher, ledger, [&](std::int64_t index, GameRecord& record) {
            draft.add(index, record);
            progress.advance();
          });
      if (std::ranges::none_of(pairing->entrants, is_spent)) draft.finish(result);
    }
  };
  try {
    run_workers(static_cast<int>(std::min<std::int64_t>(jobs, pairings)), work, [&] {
      writer.commit_if_due();
      watch.look(reporter_);
      progress.draw();
    });
  } catch (...) {
    writer.commit();
    throw;
  }
  writer.commit();
  watch.look(reporter_);
  return true;
}

}  // namespace arena
