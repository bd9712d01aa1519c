#include <fmt/core.h>

#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"
#include "base/text/moment.hpp"
#include "league/exports.hpp"
#include "league/folder.hpp"
#include "league/members.hpp"
#include "output/report/league_pages.hpp"
#include "platforms/submissions.hpp"
#include "players/sources/names.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::league {
namespace {

bool is_no_students(const Entrant& entrant) {
  return entrant.is_benchmark || (entrant.entry && entrant.entry->is_bundled());
}

std::string public_name(const Entrant& entrant, const Member& member, bool has_real_names) {
  if (is_no_students(entrant)) return entrant.name;
  if (!has_real_names) return member.pseudonym;
  return entrant.entry && !entrant.entry->students.empty() && !entrant.author.empty() ? entrant.author
                                                                                      : entrant.name;
}

std::vector<page::Billing> billings(const History& history, const Tournament& tournament,
                                    const PublicNames& names) {
  std::vector<page::Billing> all;
  for (const Entrant& entrant : tournament.entrants) {
    page::Billing& billing = all.emplace_back();
    if (entrant.withdrawn) continue;
    const Member& member = history.member(entrant.name);
    billing.name = names.at(entrant.name);
    for (const Place& place : member.places)
      billing.history.push_back({place.edition, place.rank, place.version});
  }
  return all;
}

page::Reader reader_of(std::size_t id, const Member& member) {
  page::Reader reader{id};
  for (const Version& version : member.versions)
    reader.versions.emplace_back(version.edition, version.problem);
  const Version& playing = member.versions.at(static_cast<std::size_t>(member.places.back().version - 1));
  // As the student would name it, in the folder of their files.
  if (playing.folder.empty()) return reader;
  const bool is_lone =
      playing.units.size() == 1 && folder_prefix(playing.units[0]).empty() && !playing.has_data;
  reader.bot = variant_of(playing.units.empty() ? "bot.so"
                          : is_lone             ? "./" + name_at_home(member.layout, playing.units[0])
                                                : ".",
                          playing.defines);
  return reader;
}

}  // namespace

PublicNames public_names_of(const History& history, const Tournament& tournament, bool has_real_names) {
  PublicNames names;
  std::unordered_set<std::string> taken;
  for (const Entrant& entrant : tournament.entrants) {
    if (!entrant.withdrawn)
      names[entrant.name] =
          claim_name(public_name(entrant, history.member(entrant.name), has_real_names), taken);
  }
  return names;
}

std::string private_html(const fs::path& folder, int edition, const PublicNames& names,
                         const std::string& entrant) {
  const Record record(folder, false);
  History history = load_history(record, recent_editions);
  for (Member& member : history.members)
    std::erase_if(member.places, [&](const Place& place) { return place.edition > edition; });
  const auto open = [&, run = last_run_of(record, edition)] { return open_stored_run(folder, run); };
  const Tournament tournament = load_tournament(open());
  Results results = compute_results(open(), tournament, 1);
  results.pairings_unplayed = 0;  // they belong to the next edition
  const page::LeaguePages pages(open, tournament, results, billings(history, tournament, names),
                                {edition, edition - 1, text::format_moment(now_in_utc())});
  const auto reader =
      std::ranges::find(tournament.entrants, entrant, &Entrant::name) - tournament.entrants.begin();
  return pages.private_html(reader_of(static_cast<std::size_t>(reader), history.member(entrant)));
}

void withdraw_pages(const fs::path& folder, const std::vector<std::string>& ids) {
  if (!ids.empty()) fs::remove(folder / "students.csv");
  for (const std::string& id : ids) fs::remove(folder / private_page(id));
}

void write_pages(const fs::path& folder, const History& history, int compared_edition, StoredRun run,
                 const Tournament& tournament, const Results& results, const PublicNames& names, int jobs) {
  const std::string time = text::format_moment(now_in_utc());
  const page::LeaguePages pages([&] { return open_stored_run(folder, run); }, tournament, results,
                                billings(history, tournament, names),
                                {history.edition, compared_edition, time});
  for (const char* part : {"public", "private"}) {
    make_folders(folder / part);
    remove_drafts(folder / part);
  }
  std::string list = "id,name,email,public_name,page\n";
  std::vector<std::size_t> readers;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    if (tournament.entrants[id].withdrawn || is_no_students(tournament.entrants[id])) continue;
    readers.push_back(id);
    for (const Student& student : owners_of(tournament.entrants[id])) {
      list += fmt::format("{},{},{},{},{}\n", text::csv_cell(student.id), text::csv_cell(student.name),
                          text::csv_cell(student.email), text::csv_cell(pages.name_of(id)),
                          text::csv_cell(private_page(student.id)));
    }
  }
  parallel_for(readers.size(), jobs, [&](std::size_t place) {
    const Entrant& entrant = tournament.entrants[readers[place]];
    const std::string html = pages.private_html(reader_of(readers[place], history.member(entrant.name)));
    for (const Student& student : owners_of(entrant)) write_file(folder / private_page(student.id), html);
  });
  write_file(folder / "students.csv", list, for_owner_only);
  write_file(folder / "public/index.html", pages.public_html());
}

}  // namespace arena::league
