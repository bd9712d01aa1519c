#include "league/versions.hpp"

#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "platforms/submissions.hpp"
#include "players/runtimes/gather.hpp"
#include "referee/story.hpp"
#include "tournament/preparation.hpp"

namespace arena::league {
namespace {

constexpr auto library_name = "bot.so";

// So that what is kept is what was built.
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

std::optional<Sources> files_of(const BotEntry& entry) {
  if (entry.sources || entry.bot.program.file.empty()) return entry.sources;
  return Sources{{{library_name, Cache::read(entry.bot.program.file)}}};
}

// Nothing refers to a lone file by its name, nor to any by the number that Canvas gives a second upload.
std::string code_of(Sources sources, const std::string& layout) {
  const auto plain = [&](const std::string& name) {
    return sources.files.size() == 1 ? "" : name_at_home(layout, name);
  };
  for (SourceFile& file : sources.files) {
    if (std::ranges::count(sources.units, file.name) > 0) file.name = plain(file.name);
  }
  std::ranges::transform(sources.units, sources.units.begin(), plain);
  std::ranges::stable_sort(sources.files, {}, &SourceFile::name);
  return sources.hash();
}

// Gives a bot the hash of the working version that it is the same as, so that it keeps that one's games.
void recognise_code(const Record& record, const Member& member, BotEntry& entry) {
  if (!entry.sources || entry.bot.fault) return;
  for (auto version = member.versions.rbegin(); version != member.versions.rend(); ++version) {
    if (version->hash == entry.bot.hash) return;
    const std::optional<Sources> earlier = find_sources(record, version->sources_hash);
    if (!version->problem.empty() || !earlier ||
        code_of(*earlier, member.layout) != code_of(*entry.sources, member.layout))
      continue;
    entry.bot.hash = version->hash;
    return;
  }
}

void add_version(const Record& record, History& history, const Entrant& entrant) {
  Member& member = history.member(entrant.name);
  if (member.pseudonym.empty()) member.pseudonym = new_pseudonym(history, entrant.name);
  BotEntry* entry = entrant.entry.get();
  if (entry != nullptr) recognise_code(record, member, *entry);
  const std::string hash = entry != nullptr ? entry->bot.hash : sha256(text::joined(entrant.plan));
  if (member.versions.empty() || member.versions.back().hash != hash)
    member.versions.push_back({history.edition + 1, hash});
  Version& version = member.versions.back();
  if (entry == nullptr) return;
  version.problem = entry->bot.fault ? describe_fault("It", *entry->bot.fault) : "";
  if (entry->is_bundled()) return;
  const std::optional<Sources> files = files_of(*entry);
  if (version.upload == 0 || (files && files->hash() != version.sources_hash))
    store_upload(record, history, member, files, version);
  if (!files) return;
  if (version.folder.empty())
    version.folder = fmt::format("versions/{}/{}-{}", text::file_name_for(entrant.name),
                                 member.versions.size(), hash.substr(0, 8));
  version.defines = entry->defines;
  entry->source = bot_of(version, record.folder());
}

// Null unless the version has files.
std::shared_ptr<BotEntry> restored(const Record& record, const Version& version, const BotEntry& broken) {
  std::optional<Sources> sources = find_sources(record, version.sources_hash);
  if (!sources || sources->files.empty()) return nullptr;
  auto entry = std::make_shared<BotEntry>();
  entry->source = bot_of(version, record.folder());
  entry->path = record.folder() / version.folder / library_name;
  entry->defines = version.defines;
  entry->students = broken.students;
  entry->layout = broken.layout;
  entry->widest = broken.widest;
  if (!version.units.empty()) entry->sources = std::move(sources);
  return entry;
}

// Gives the number of the version that plays.
int fall_back(const Record& record, Entrant& entrant, Member& member, const Tournament& tournament,
              BotFactory& factory, Reporter& reporter) {
  const int latest = static_cast<int>(member.versions.size());
  if (entrant.standing_fault() == nullptr) return latest;
  const std::string problem = "its bot " + entrant.standing_fault()->cause;
  for (int number = latest - 1; number > 0; --number) {
    Version& version = member.versions[static_cast<std::size_t>(number - 1)];
    // One that has played gets another try: its problem may have been one night's config.
    if (!version.problem.empty() && std::ranges::count(member.places, number, &Place::version) == 0) continue;
    const auto older = restored(record, version, *entrant.entry);
    if (!older) continue;
    prepare_bots({older.get()}, factory, tournament.limits, 1, reporter);
    if (fault_in_game(older->bot, tournament.game->name())) continue;
    older->bot.hash = version.hash;
    entrant.entry = older;
    version.problem.clear();
    reporter.warn(fmt::format("{}: {} Version {} plays on.", entrant.name, problem, number));
    return number;
  }
  reporter.warn(fmt::format("{}: {} It has no version that works, so it forfeits.", entrant.name, problem));
  return latest;
}

}  // namespace

void prepare_uploads(Tournament& tournament, BotFactory& factory, int jobs, Reporter& reporter) {
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.entry) read_sources(*entrant.entry);
  }
  prepare_entrants(tournament, factory, jobs, reporter);
}

void add_versions(const Record& record, History& history, const Tournament& tournament) {
  for (const Entrant& entrant : tournament.entrants) add_version(record, history, entrant);
}

std::map<std::string, int> choose_versions(const Record& record, History& history, Tournament& tournament,
                                           BotFactory& factory, Reporter& reporter) {
  std::map<std::string, int> playing;
  for (Entrant& entrant : tournament.entrants)
    playing[entrant.name] =
        fall_back(record, entrant, history.member(entrant.name), tournament, factory, reporter);
  return playing;
}

}  // namespace arena::league
