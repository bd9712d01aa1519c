#include <fmt/core.h>

#include <atomic>
#include <set>

#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "base/text/progress.hpp"
#include "players/process/causes.hpp"
#include "tournament/bundled_bots.hpp"
#include "tournament/preparation.hpp"

namespace arena {

Bot build_entry(const BotEntry& entry, const BotFactory& factory, BuildKind kind, std::size_t data_limit) {
  if (entry.sources) return factory.prepare(*entry.sources, kind);
  if (entry.is_upload || entry.bot.program.house_bot != nullptr) return entry.bot;
  Bot bot = factory.prepare(entry.path, kind, data_limit);
  if (entry.is_bundled()) hash_by_source(bot);
  return bot;
}

void prepare_bots(const std::vector<BotEntry*>& entries, BotFactory& factory, const Limits& limits, int jobs,
                  Reporter& reporter) {
  Progress progress(reporter, "Building", std::ssize(entries));
  const auto build = [&](std::size_t index) {
    entries[index]->bot = build_entry(*entries[index], factory, BuildKind::optimised,
                                      std::max(limits.files, entries[index]->widest.files));
    progress.advance();
  };
  parallel_for(entries.size(), jobs, build, [&] { progress.draw(); });

  std::atomic<std::size_t> next{0};
  run_workers(std::min(jobs, static_cast<int>(entries.size())), [&] {
    Launcher launcher(factory.sandbox);
    for (std::size_t index = next++; index < entries.size(); index = next++) {
      BotEntry& entry = *entries[index];
      Limits widest = limits;
      widest.widen_for_loading(entry.widest);
      factory.identify(entry.bot, launcher, widest);
    }
  });
  for (const BotEntry* entry : entries) {
    for (const auto& notes : {entry->bot.notes, entry->bot.build_notes}) {
      for (const std::string& note : notes) reporter.warn(entry->source + ": " + note);
    }
    if (!entry->bot.missed_file.empty())
      reporter.warn(entry->source + ": " +
                    describe_habits(protocol::opens_files, entry->bot.missed_file).at(0));
  }
}

void require_game(BotEntry& entry, const std::string& game) {
  const std::optional<Fault> fault = wrong_game_fault(entry.bot, game);
  if (!fault) return;
  if (!entry.named_at.empty())
    throw InputError(fmt::format("{}: {} {}", entry.named_at, entry.source, fault->cause));
  entry.bot.fault = fault;
}

void prepare_entrants(Tournament& tournament, BotFactory& factory, int jobs, Reporter& reporter) {
  std::vector<BotEntry*> entries;
  std::set<BotEntry*> seen;
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.entry && seen.insert(entrant.entry.get()).second) entries.push_back(entrant.entry.get());
  }
  factory.game = tournament.game;
  factory.distrust_earlier_proof();
  prepare_bots(entries, factory, tournament.limits, jobs, reporter);
  for (BotEntry* entry : entries) require_game(*entry, tournament.game->name());
}

}  // namespace arena
