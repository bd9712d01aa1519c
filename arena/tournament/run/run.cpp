#include "tournament/run/run.hpp"

#include <algorithm>
#include <mutex>

#include "base/system/parallel.hpp"
#include "base/terminal/console.hpp"
#include "base/terminal/progress.hpp"
#include "tournament/plans.hpp"
#include "tournament/run/slow_bots.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"
#include "tournament/store/run_writer.hpp"
#include "tournament/store/tournament_tables.hpp"

namespace arena {

Run::Run(fs::path folder, bool resume) : folder_(std::move(folder)) {
  if (!holds_run(folder_)) return;
  lock_ = lock_folder(folder_);
  if (!resume) refuse_existing_run(folder_);
  stored_ = load_tournament(database_.emplace(open_run(folder_, true)));
}

void Run::require_settings_of(const Tournament& tournament) const {
  if (stored_) require_same_settings(*database_, *stored_, tournament);
}

void Run::begin(Tournament& tournament, const Protections& protections, int jobs) {
  if (stored_) {
    require_settings_of(tournament);
    for (const std::string& note :
         resume_run(*database_, *std::exchange(stored_, std::nullopt), tournament, protections))
      console::note(note);
  }
  // Storing a large field keeps one core busy, so the others start on its war.
  parallel_for(2, jobs, [&](std::size_t task) {
    if (task == 1) {
      war_ = war_of_plans(tournament, jobs);
    } else if (!database_) {
      lock_ =
          create_run(folder_, tournament, [&](const Database& draft) { record_sitting(draft, protections); });
      database_.emplace(open_run(folder_, false));
    }
  });
}

void Run::play(Tournament& tournament, const Sandbox& sandbox, int jobs, Duration budget) {
  TimeLedger ledger(tournament, budget);
  if (ledger.has_budget()) {
    for_each_pairing(*database_, tournament, [&](const PairingResult& stored) {
      for (const Side side : {0U, 1U})
        ledger.charge(stored.pairing.entrants[side], stored.call_times[side].total);
    });
  }
  for (int round = 0; round < tournament.format->rounds(tournament); ++round)
    play_round(tournament, sandbox, jobs, ledger);
  std::vector<int> spent;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    if (ledger.is_spent(id)) spent.push_back(static_cast<int>(id));
  }
  if (!spent.empty()) withdraw(*database_, tournament, spent);
}

void Run::play_round(const Tournament& tournament, const Sandbox& sandbox, int jobs, TimeLedger& ledger) {
  Schedule schedule = load_schedule(*database_, tournament);
  const std::int64_t pairings = schedule.count_remaining();
  if (pairings == 0) return;
  Progress progress("Playing", pairings * tournament.games_per_pairing());
  RunWriter writer(*database_, tournament);
  SlowBotWatch watch(tournament, ledger);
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
      watch.look();
      progress.draw();
    });
  } catch (...) {
    writer.commit();
    throw;
  }
  writer.commit();
  watch.look();
}

}  // namespace arena
