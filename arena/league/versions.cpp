#include "league/versions.hpp"

#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "league/people.hpp"
#include "players/runtimes/gather.hpp"
#include "players/sources/walk.hpp"
#include "referee/story.hpp"
#include "tournament/preparation.hpp"

namespace arena::league {
namespace {

constexpr auto library_name = "bot.so";

// So that what is kept is what was built. No student's mistake may stop the edition.
void read_sources(BotEntry& entry) {
  if (entry.is_bundled()) return;
  entry.named_at.clear();
  if (entry.sources || entry.is_upload || !needs_building(entry.path)) return;
  try {
    entry.sources = gather_sources({entry.path});
  } catch (const std::runtime_error&) {
    entry.sources.reset();  // building it gives the cause as its fault
  }
}

std::string bot_of(const Version& version, const fs::path& folder) {
  const fs::path files = folder / version.folder;
  return variant_of(version.units.empty() ? files / library_name : files, version.defines);
}

void record_version(const Entrant& entrant, Member& member, int edition, const fs::path& folder) {
  BotEntry* entry = entrant.entry.get();
  const std::string hash = entry != nullptr ? entry->bot.hash : sha256(text::joined(entrant.plan));
  if (member.versions.empty() || member.versions.back().hash != hash)
    member.versions.push_back({edition, hash});
  Version& version = member.versions.back();
  if (entry == nullptr) return;
  version.problem = entry->bot.fault ? describe_fault("It", *entry->bot.fault) : "";
  if (entry->is_bundled() || (!entry->sources && entry->bot.program.file.empty())) return;
  if (version.folder.empty())
    version.folder = fmt::format("versions/{}/{}-{}", text::file_name_for(entrant.name),
                                 member.versions.size(), hash.substr(0, 8));
  version.defines = entry->defines;
  if (entry->sources) {
    version.units = entry->sources->units;
    version.predefined = entry->sources->predefined;
  }
  if (version.edition == edition || !fs::exists(folder / version.folder)) {
    write_folder(folder / version.folder,
                 entry->sources
                     ? entry->sources->files
                     : std::vector<SourceFile>{{library_name, Cache::read(entry->bot.program.file)}});
  }
  entry->source = bot_of(version, folder);
}

// Null unless the version still has its files.
std::shared_ptr<BotEntry> restored(const Version& version, const BotEntry& broken, const fs::path& folder) {
  if (version.folder.empty() || !fs::is_directory(folder / version.folder)) return nullptr;
  auto entry = std::make_shared<BotEntry>();
  entry->source = bot_of(version, folder);
  entry->path = folder / version.folder / library_name;
  entry->defines = version.defines;
  entry->students = broken.students;
  entry->layout = broken.layout;
  if (version.units.empty()) return entry;
  Sources sources{.files = read_folder(folder / version.folder),
                  .units = version.units,
                  .predefined = version.predefined};
  std::ranges::sort(sources.files, {}, &SourceFile::name);
  entry->sources = std::move(sources);
  return entry;
}

// Gives the number of the version that plays.
int fall_back(Entrant& entrant, Member& member, const Tournament& tournament, const fs::path& folder,
              BotFactory& factory, Reporter& reporter) {
  const int latest = static_cast<int>(member.versions.size());
  if (entrant.standing_fault() == nullptr) return latest;
  const std::string problem = "its bot " + entrant.standing_fault()->cause;
  for (int number = latest - 1; number > 0; --number) {
    Version& version = member.versions[static_cast<std::size_t>(number - 1)];
    // One that has played gets another try: its problem may have been one night's config.
    if (!version.problem.empty() && std::ranges::count(member.places, number, &Place::version) == 0) continue;
    const auto older = restored(version, *entrant.entry, folder);
    if (!older) continue;
    prepare_bots({older.get()}, factory, tournament.limits, 1, reporter);
    if (fault_in_game(older->bot, tournament.game->name())) continue;
    entrant.entry = older;
    version.problem.clear();
    reporter.warn(fmt::format("{}: {} Version {} plays on.", entrant.name, problem, number));
    return number;
  }
  reporter.warn(fmt::format("{}: {} It has no version that works, so it forfeits.", entrant.name, problem));
  return latest;
}

}  // namespace

std::map<std::string, int> prepare_versions(Tournament& tournament, History& history, const fs::path& folder,
                                            BotFactory& factory, int jobs, Reporter& reporter) {
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.entry) read_sources(*entrant.entry);
  }
  prepare_entrants(tournament, factory, jobs, reporter);
  std::map<std::string, int> playing;
  for (Entrant& entrant : tournament.entrants) {
    if (!history.members.contains(entrant.name))
      history.members.emplace(entrant.name, Member{new_pseudonym(history, entrant.name)});
    Member& member = history.members.at(entrant.name);
    member.students = owners_of(entrant);
    member.layout = entrant.entry ? entrant.entry->layout : "";
    record_version(entrant, member, history.edition + 1, folder);
    playing[entrant.name] = fall_back(entrant, member, tournament, folder, factory, reporter);
  }
  return playing;
}

}  // namespace arena::league
