#include "league/folder.hpp"

#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "league/history.hpp"
#include "record/stored_runs.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::league {
namespace {

bool has_league_files(const fs::path& folder) {
  return is_there(history_file(folder)) ||
         (holds_record(folder) && !is_there(folder / "grades.json") &&
          open_record(folder, false).single_integer("SELECT count(*) FROM league") > 0);
}

struct Edition {
  fs::path league;
  int number = 0;
};

// By its path alone: the folder holds only exports, and need not be there.
std::optional<Edition> edition_at(const fs::path& folder) {
  const fs::path named = fs::absolute(folder / ".");
  std::error_code unreachable;
  // Either editions/ or the folder itself may be a link.
  for (fs::path path : {named.lexically_normal(), fs::weakly_canonical(named, unreachable)}) {
    if (!path.has_filename()) path = path.parent_path();
    const std::optional<int> number = edition_number(path);
    const fs::path league = path.parent_path().parent_path();
    if (number && path.parent_path().filename() == "editions" && has_league_files(league))
      return Edition{league, *number};
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> edition_number(const fs::path& folder) {
  const std::int64_t number = text::parse_integer(folder.filename().string()).value_or(0);
  return number > 0 && number < INT32_MAX ? std::optional(static_cast<int>(number)) : std::nullopt;
}

std::string private_page(const std::string& id) { return "private/" + text::file_name_for(id) + ".html"; }

bool holds_league(const fs::path& folder) {
  return !holds_run(folder) && !edition_at(folder) && has_league_files(folder);
}

void refuse_league_folder(const fs::path& folder) {
  const auto is_a_league = [](const fs::path& path) {
    return has_league_files(path) || has_league_files(edition_folder(path, 1));
  };
  bool belongs = is_a_league(folder);
  for (fs::path part = fs::weakly_canonical(fs::absolute(folder)); part.has_relative_path();
       part = part.parent_path()) {
    const std::string name = part.filename().string();
    const bool is_leagues_own =
        name == "editions" || name == "public" || name == "private" || name == "versions";
    belongs = belongs || (is_leagues_own && is_a_league(part.parent_path()));
  }
  if (belongs)
    throw InputError(folder.string() +
                     ": this folder belongs to a league; go on with `arena league`, or choose another --out");
}

fs::path latest_run(const fs::path& folder) {
  if (!holds_league(folder)) return folder;
  const int edition = load_history(Record(folder, false)).edition;
  if (edition == 0) throw InputError(folder.string() + ": this league has not finished an edition yet");
  return edition_folder(folder, edition);
}

bool is_edition(const fs::path& folder) { return edition_at(folder).has_value(); }

Database open_run_or_edition(const fs::path& folder, bool thoroughly) {
  const std::optional<Edition> edition = edition_at(folder);
  if (!edition || !holds_record(edition->league)) return open_run(folder, thoroughly);
  const Record record(edition->league, false);
  if (edition->number > load_history(record).edition)
    throw InputError(
        fmt::format("{}: this league has not finished edition {}", folder.string(), edition->number));
  const StoredRun run = last_run_of(record, edition->number);
  return run == 0 ? open_run(folder, thoroughly) : open_stored_run(edition->league, run, thoroughly);
}

std::optional<Database> open_unless_damaged(const fs::path& run, Reporter& reporter) {
  std::optional<Database> database;
  if (const auto damage = damage_met_by([&] { database.emplace(open_run(run, true)); }))
    reporter.warn(fmt::format("the games of {} are not used: {}", run.string(), *damage));
  return database;
}

}  // namespace arena::league
