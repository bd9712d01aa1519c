#include "tournament/uploads.hpp"

#include <map>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "platforms/site_folder.hpp"
#include "platforms/starter.hpp"
#include "players/sources/walk.hpp"

namespace arena {

std::vector<Entrant> read_uploads(const config::Value& item, const Game& game, const Limits& limits,
                                  bool must_be_checked, std::vector<std::string>& warnings) {
  item.allow_keys({"submissions", "layout", "entry", "limits"});
  const fs::path path = item.at("submissions").existing_path();
  if (must_be_checked && is_there(wanted_file(path, "check")))
    item.at("submissions").fail("this site still has uploads to check; let it run until its queue is empty");
  const auto layout = item.find("layout");
  const std::size_t data_limit = read_limits(item.section("limits"), limits).files;
  const SiteFolder site(path);
  const auto playing = [&](const std::string& team) { return last_working(site.receipts_of(team)); };
  Download download =
      holds_site(path)
          ? read_site(site, data_limit, playing)
          : read_download(path, layout ? layout_names[layout->choice(layout_names)] : "", data_limit);
  warnings.insert(warnings.end(), download.warnings.begin(), download.warnings.end());
  return entrants_of(std::move(download), path, game, item.find("entry") ? item.at("entry").text() : "");
}

std::vector<Entrant> entrants_of(Download download, const fs::path& path, const Game& game,
                                 const std::string& meant) {
  std::vector<Entrant> entrants;
  std::map<std::string, std::shared_ptr<BotEntry>> by_team;
  for (Submission& upload : download.submissions) {
    std::shared_ptr<BotEntry>& entry = by_team[team_of(upload.id, upload.provenance)];
    if (!entry) {
      use_entry(upload, meant);
      pass_over_starter(game, upload);
      entry = std::make_shared<BotEntry>(BotEntry{.source = upload.sources ? upload.id : "",
                                                  .path = path,
                                                  .sources = upload.sources,
                                                  .is_upload = true,
                                                  .layout = download.layout});
      if (!upload.sources) {
        entry->bot.hash = sha256(upload.provenance.upload_hash + upload.review_reason);
        entry->bot.fault = Fault{FaultKind::build_error, "cannot be built: " + upload.review_reason + '.'};
      }
      const std::string& team = upload.provenance.team;
      entrants.push_back(
          {.name = team.empty() || download.layout == site_layout ? site_team(upload.id, team) : team,
           .entry = entry});
    }
    entry->students.push_back({upload.id, upload.name, upload.provenance.email});
  }
  for (Entrant& entrant : entrants) {
    for (const Student& student : entrant.entry->students)
      entrant.author += (entrant.author.empty() ? "" : ", ") + student.name;
    if (entrant.author == entrant.name) entrant.author.clear();
  }
  return entrants;
}

void keep_uploads(Tournament& tournament, const fs::path& folder) {
  for (const Entrant& entrant : tournament.entrants) {
    BotEntry* entry = entrant.entry.get();
    if (entry == nullptr || !entry->is_upload || !entry->sources) continue;
    make_private_folder(folder);
    entry->source = folder / (text::file_name_for(entrant.name) + '-' + entry->bot.hash.substr(0, 8));
    write_folder(entry->source, entry->sources->files);
  }
}

}  // namespace arena
