#include "league/migration.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "league/exports.hpp"
#include "league/folder.hpp"
#include "platforms/grade_sheet.hpp"
#include "players/building/cache.hpp"
#include "players/sources/walk.hpp"
#include "record/stored_runs.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::league {
namespace {

// Highest first.
std::vector<int> editions_in(const fs::path& folder) {
  std::vector<int> editions;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "editions", absent)) {
    if (const std::optional<int> number = edition_number(entry)) editions.push_back(*number);
  }
  std::ranges::sort(editions, std::greater());
  return editions;
}

// By the editions' folders alone; 0 if there is none.
int last_finished_edition(const fs::path& folder) {
  for (const int edition : editions_in(folder)) {
    if (is_there(history_file(edition_folder(folder, edition)))) return edition;
    if (holds_run(edition_folder(folder, edition))) return edition - 1;
  }
  return 0;
}

// Null if the folder has never held a league.
Json read_old_history(const fs::path& folder) {
  // In this order, an edition that ends meanwhile does not make the history look old.
  const int finished = last_finished_edition(folder);
  const fs::path file = history_file(folder);
  const fs::path copy = history_file(edition_folder(folder, finished));
  Json history = read_history_file(file);
  Json copied = read_history_file(copy);
  const auto is_export = [](const Json& json) { return !json.is_null() && json.at("schema") != 1; };
  if (is_export(history) || is_export(copied)) {
    throw InputError(
        fmt::format("{}: this league has lost its {}, which holds its games and uploads. Restore it, or "
                    "choose another --out.",
                    folder.string(), record_name));
  }
  if (!is_there(file) && finished == 0) return {};
  std::string trouble;
  if (history.is_null()) {
    trouble = is_there(file) ? "is damaged" : "is missing";
  } else if (!copied.is_null() && copied.at("secret") != history.at("secret")) {
    trouble = "is from another league than the editions beside it";
  } else if (!copied.is_null() && history.at("edition") == finished - 1) {
    return copied;  // it was cut off between writing the two
  } else if (history.at("edition") < finished) {
    trouble =
        fmt::format("ends at edition {}, but edition {} is finished", history.at("edition").dump(), finished);
  } else {
    return history;
  }
  throw InputError(fmt::format("{}: this file {}. Nothing was changed.{}", file.string(), trouble,
                               copied.is_null() ? "" : " To go on, copy " + copy.string() + " over it."));
}

// By id. Only the last edition's are listed, but with their email addresses.
People listed_students(const fs::path& file) {
  People students;
  if (!is_there(file)) return students;
  const std::vector<CsvRow> rows = read_csv_file(file).rows;
  for (std::size_t place = 1; place < rows.size(); ++place) {
    const CsvRow& row = rows[place];
    students[row.cell(0)] = {row.cell(0), row.cell(1), row.cell(2)};
  }
  return students;
}

void add_authors(const fs::path& folder, People& students) {
  // If this edition is damaged, others may know them.
  damage_met_by([&] {
    const Database run = Database::open(run_file(folder), run_schema, false);
    for (Statement row = run.prepare("SELECT name, author FROM entrants"); row.next();)
      students.try_emplace(row.text(0), Student{row.text(0), row.text(1)});
  });
}

// league.json does not say who its members are.
People with_authors(People known, const fs::path& folder, int finished) {
  for (const int edition : editions_in(folder)) {
    if (edition <= finished) add_authors(edition_folder(folder, edition), known);
  }
  add_authors(edition_folder(folder, finished + 1), known);
  return known;
}

// A group was named ID+ID, and had a page for each id. Any other entrant with uploads had a page of its own.
std::vector<std::string> ids_in(const std::string& name, bool has_uploads, const People& listed,
                                const fs::path& folder) {
  if (!has_uploads || listed.contains(name) || is_there(folder / private_page(name))) return {name};
  std::vector<std::string> ids;
  boost::split(ids, name, boost::is_any_of("+"));
  return std::ranges::count(ids, "") > 0 ? std::vector{name} : ids;
}

bool was_uploaded(const Json& version) {
  return !version.at("folder").get<std::string>().empty() ||
         !version.at("problem").get<std::string>().empty();
}

void add_past(const Record& record, const History& history, const Json& old, Member& member) {
  for (const Json& version : old.at("versions")) {
    member.versions.push_back({version.at("edition"), version.at("hash"), version.at("problem"),
                               version.at("folder"), version.at("defines")});
    Version& added = member.versions.back();
    std::optional<Sources> sources;
    if (!added.folder.empty())
      sources = {.files = read_folder_or_nothing(record.folder() / added.folder, library_size_limit),
                 .units = version.at("units"),
                 .predefined = version.at("predefined")};
    if (was_uploaded(version)) store_upload(record, history, member, sources, added);
  }
  for (const Json& place : old.at("places")) {
    member.places.push_back({place.at("edition"), place.at("rank"),
                             std::llround(2 * place.at("score").get<double>()), place.at("version")});
  }
}

History migrated_history(const Record& record, const Json& old) {
  History history{old.at("secret"), old.at("seed"), old.at("edition"), old.at("seeding_edition")};
  const People listed = listed_students(record.folder() / "students.csv");
  const People known = with_authors(listed, record.folder(), history.edition);
  std::map<std::string, Person> persons;
  for (const auto& item : old.at("members").items()) {
    Member member{.name = item.key(), .pseudonym = item.value().at("pseudonym")};
    const bool has_uploads = std::ranges::any_of(item.value().at("versions"), was_uploaded);
    for (const std::string& id : ids_in(member.name, has_uploads, listed, record.folder())) {
      if (!persons.contains(id))
        persons[id] = history.add_person(known.contains(id) ? known.at(id) : Student{id});
      member.people.push_back(persons.at(id));
    }
    std::ranges::sort(member.people);
    add_past(record, history, item.value(), member);
    history.members.push_back(std::move(member));
  }
  return history;
}

// Each edition had its own copy of a game that is not built in.
void bring_up_game(const Database& run, const fs::path& league) {
  const std::optional<fs::path> copy = copied_game_of(run);
  if (!copy || !is_there(*copy)) return;
  make_private_folder(league / copy->filename());
  fs::copy(*copy, league / copy->filename(),
           fs::copy_options::recursive | fs::copy_options::skip_existing | fs::copy_options::skip_symlinks);
}

}  // namespace

void migrate_league(const Record& record) {
  try {
    if (const Json old = read_old_history(record.folder()); !old.is_null())
      store_history(record, migrated_history(record, old));
  } catch (const Json::exception&) {
    throw InputError(
        history_file(record.folder()).string() +
        ": this file is damaged, and was left as it is. Each edition's folder has a copy from its time.");
  }
}

void migrate_editions(const Record& record, int finished, Reporter& reporter) {
  for (int edition = 1; edition <= finished; ++edition) {
    const fs::path folder = edition_folder(record.folder(), edition);
    if (!holds_run(folder) || last_run_of(record, edition) != 0) continue;
    if (const std::optional<Database> run = open_unless_damaged(folder, reporter)) {
      bring_up_game(*run, record.folder());
      store_run(record, *run, edition);
    }
  }
}

void migrate_lost_versions(const Record& record, History& history, Reporter& reporter) {
  const Transaction transaction(record.database());
  std::vector<std::string> lost;
  for (Member& member : history.members) {
    for (Version& version : member.versions) {
      Sources sources{.units = version.units, .predefined = version.predefined};
      if (version.folder.empty() || version.sources_hash != sources.hash()) continue;
      sources.files = read_folder_or_nothing(record.folder() / version.folder, library_size_limit);
      if (sources.files.empty()) {
        lost.push_back(text::printable(version.folder));
      } else {
        store_upload(record, history, member, sources, version);
      }
    }
  }
  transaction.commit();
  if (!lost.empty()) {
    reporter.warn(fmt::format("nobody can fall back on {} whose files cannot be read, such as {}",
                              text::counted(std::ssize(lost), "version"), lost[0]));
  }
}

}  // namespace arena::league
