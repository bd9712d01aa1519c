#include "league/league.hpp"

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "league/people.hpp"
#include "league/versions.hpp"
#include "tournament/config_file.hpp"
#include "tournament/formats/format.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::league {
namespace {

bool can_go_on_from(const fs::path& run, const Tournament& tournament, Reporter& reporter) {
  if (!holds_run(run)) return false;
  try {
    return setting_difference(tournament, load_tournament(open_run(run, false))).empty();
  } catch (const InputError& error) {
    reporter.warn(fmt::format("the games of {} are not used: {}", run.string(), error.what()));
    return false;
  }
}

void refuse_other_folder(const fs::path& folder) {
  if (holds_league(folder) && !holds_run(folder)) return;
  if (const int last = last_finished_edition(folder); last > 0) {
    throw InputError(
        fmt::format("{}: this is not a league's folder without its league.json. Nothing was changed. To go "
                    "on, copy that of {} into it.",
                    folder.string(), edition_folder(folder, last).string()));
  }
  for (const char* sign :
       {"run.db", "grades.json", "editions", "versions", "public", "private", "students.csv"}) {
    if (std::error_code absent; fs::exists(folder / sign, absent)) {
      throw InputError(
          fmt::format("{}: this is not a league's folder, and it has {} already; choose another --out",
                      folder.string(), sign));
    }
  }
}

void refuse_newer_editions(const fs::path& folder) {
  for (const int edition : stored_editions(folder)) {
    try {
      open_run(edition_folder(folder, edition), false);
    } catch (const RunFromNewerArena&) {
      throw;
    } catch (const InputError&) {
      // A league can do without the games of a lost or damaged run.
    }
  }
}

// An attempt that was cut off may have days of games in it.
void set_aside(const fs::path& attempt, Reporter& reporter) {
  if (!holds_run(attempt)) {
    fs::remove_all(attempt);
    return;
  }
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number)
    aside = attempt.parent_path() / fmt::format("unfinished-{}-{}", attempt.filename().string(), number);
  fs::rename(attempt, aside);
  reporter.note(
      fmt::format("An unfinished attempt at this edition cannot go on, and is now {}.", aside.string()));
}

}  // namespace

League::League(fs::path folder, Reporter& reporter) : folder_(std::move(folder)), reporter_(reporter) {
  refuse_other_folder(folder_);
  make_folders(folder_);
  lock_ = lock_folder(folder_);
  refuse_newer_editions(folder_);
  settle_history(folder_);
  if (!holds_league(folder_))
    write_history(folder_,
                  {fmt::format("{:x}-{:x}-{:x}", draw_seed(), draw_seed(), draw_seed()), draw_seed()});
  history_ = read_history(folder_);
  for (const char* part : {"editions", "versions", "private"}) make_private_folder(folder_ / part);
}

std::vector<std::string> League::recognise(const Tournament& tournament) {
  Renumbering change = follow_people(history_, tournament);
  former_ids_ = std::move(change.former_ids);
  return std::move(change.notes);
}

void League::prepare(Tournament& tournament, BotFactory& factory, int jobs) {
  playing_ = prepare_versions(tournament, history_, folder_, factory, jobs, reporter_);
  withdraw_pages(folder_, former_ids_);
  // These versions count even if the edition is cut off.
  write_history(folder_, history_);
}

void League::draw_chance(Tournament& tournament, const config::Value& rules) const {
  Digest digest;
  digest.add("draw")
      .add(history_.secret)
      .add(tournament.seed)
      .add(static_cast<std::uint64_t>(history_.edition));
  // An attempt that was cut off may have shown its pages, so only the very same edition has its draw again.
  digest.add(tournament.format->name()).add(tournament.rules->json()).add(tournament.limits.json());
  digest.add(static_cast<std::uint64_t>(tournament.repeat));
  for (const Entrant& entrant : tournament.entrants) {
    digest.add(entrant.name).add(entrant.entry ? entrant.entry->bot.hash : text::joined(entrant.plan));
  }
  const std::uint64_t draw = digest.number();
  tournament.drawn_rules[draw] = tournament.game->read_rules(rules, draw);
  tournament.draw = tournament.swiss.lots = draw;
}

fs::path League::open_edition(const Tournament& tournament) const {
  fs::path next = edition_folder(folder_, history_.edition + 1);
  if (can_go_on_from(next, tournament, reporter_)) return next;
  set_aside(next, reporter_);
  for (int edition = history_.edition; edition > 0; --edition) {
    const fs::path earlier = edition_folder(folder_, edition);
    if (!can_go_on_from(earlier, tournament, reporter_)) continue;
    make_folders(next);
    if (const fs::path game = tournament.game->id(); fs::exists(earlier / game))
      fs::copy(earlier / game, next / game, fs::copy_options::recursive);
    fs::copy_file(run_file(earlier), next / "run.draft");
    fs::rename(next / "run.draft", run_file(next));
    return next;
  }
  if (history_.edition > 0) reporter_.note("No earlier edition has these settings, so all games are played.");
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
  commit_history(folder_, history_);
}

}  // namespace arena::league
