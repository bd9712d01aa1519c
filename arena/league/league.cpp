#include "league/league.hpp"

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/terminal/console.hpp"
#include "league/versions.hpp"
#include "tournament/config_file.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::league {
namespace {

bool can_go_on_from(const fs::path& run, const Tournament& tournament) {
  if (!holds_run(run)) return false;
  try {
    return setting_difference(tournament, load_tournament(open_run(run, false))).empty();
  } catch (const InputError& error) {
    console::warn(fmt::format("the games of {} are not used: {}", run.string(), error.what()));
    return false;
  }
}

}  // namespace

League::League(fs::path folder) : folder_(std::move(folder)) {
  for (const char* sign : {"run.db", "grades.json", "editions", "public", "private"}) {
    if (std::error_code absent;
        fs::exists(folder_ / sign, absent) && (!holds_league(folder_) || holds_run(folder_))) {
      throw InputError(
          fmt::format("{}: this is not a league's folder, and it has {} already; choose another --out",
                      folder_.string(), sign));
    }
  }
  make_folders(folder_);
  lock_ = lock_folder(folder_);
  if (!holds_league(folder_))
    write_history(folder_,
                  {fmt::format("{:x}-{:x}-{:x}", draw_seed(), draw_seed(), draw_seed()), draw_seed()});
  history_ = read_history(folder_);
  for (const char* part : {"editions", "versions", "private"}) make_private_folder(folder_ / part);
}

void League::prepare(Tournament& tournament, BotFactory& factory, int jobs) {
  playing_ = prepare_versions(tournament, history_, folder_, factory, jobs);
  // These versions count even if the edition is cut off.
  write_history(folder_, history_);
}

fs::path League::open_edition(const Tournament& tournament) const {
  fs::path next = edition_folder(folder_, history_.edition + 1);
  if (can_go_on_from(next, tournament)) return next;
  fs::remove_all(next);
  for (int edition = history_.edition; edition > 0; --edition) {
    const fs::path earlier = edition_folder(folder_, edition);
    if (!can_go_on_from(earlier, tournament)) continue;
    make_folders(next);
    if (const fs::path game = tournament.game->id(); fs::exists(earlier / game))
      fs::copy(earlier / game, next / game, fs::copy_options::recursive);
    fs::copy_file(run_file(earlier), next / "run.draft");
    fs::rename(next / "run.draft", run_file(next));
    return next;
  }
  if (history_.edition > 0) console::note("No earlier edition has these settings, so all games are played.");
  return next;
}

void League::publish(const Tournament& tournament, const Results& results, bool has_real_names, int jobs) {
  ++history_.edition;
  history_.seed = tournament.seed;
  if (tournament.format != knockout_format) history_.seeding_edition = history_.edition;
  for (const Standing& standing : results.standings) {
    const std::string& name = tournament.entrants[standing.entrant].name;
    history_.members.at(name).places.push_back(
        {history_.edition, standing.rank, standing.score(), playing_.at(name)});
  }
  write_pages(folder_, history_, tournament, results, has_real_names, jobs);
  write_history(edition_folder(folder_, history_.edition), history_);
  write_history(folder_, history_);
}

}  // namespace arena::league
