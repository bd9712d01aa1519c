#include <fmt/core.h>

#include <map>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

std::string tournament_difference(const Tournament& found, const Tournament& expected) {
  if (std::string difference = setting_difference(found, expected); !difference.empty()) return difference;
  for (std::size_t id = 0; id < std::min(found.entrants.size(), expected.entrants.size()); ++id) {
    const Entrant& one = found.entrants[id];
    const Entrant& another = expected.entrants[id];
    if (one.name != another.name)
      return fmt::format("it has {} in the place of {}", text::in_quotes(one.name),
                         text::in_quotes(another.name));
    if (!plays_the_same(one, another) || one.withdrawn != another.withdrawn ||
        one.is_benchmark != another.is_benchmark)
      return "it has another version of " + text::in_quotes(one.name);
  }
  if (found.entrants.size() != expected.entrants.size())
    return fmt::format("it has {} entrants, not {}", found.entrants.size(), expected.entrants.size());
  if (found.tables != expected.tables) return "it has other tables";
  return found.rounds == expected.rounds
             ? ""
             : fmt::format("it has {} rounds, not {}", found.rounds, expected.rounds);
}

std::string shard_difference(const Tournament& found, const Tournament& expected) {
  std::string difference = tournament_difference(found, expected);
  if (!difference.empty() || found.shard.count == expected.shard.count) return difference;
  return fmt::format("it is one of {} shards, not of {}", found.shard.count, expected.shard.count);
}

// In later rounds, or after a gauntlet's challengers change, two shards may hold one pairing; the first copy
// is kept.
void copy_shard(const Database& shard, const Database& merged) {
  shard.attach(merged.file(), "merged");
  shard.execute("PRAGMA merged.synchronous = NORMAL");
  const Transaction transaction(shard, Transaction::Locks::as_needed);
  shard.execute(fmt::format(R"(
    CREATE TEMP TABLE wanted (id INTEGER PRIMARY KEY);
    INSERT INTO wanted SELECT id FROM pairings WHERE id NOT IN (SELECT id FROM merged.pairings);
    INSERT OR IGNORE INTO merged.draws SELECT * FROM draws;
    INSERT INTO merged.pairings SELECT * FROM pairings WHERE id IN wanted;
    INSERT INTO merged.games SELECT * FROM games WHERE pairing IN wanted;
    INSERT INTO merged.move_times SELECT * FROM move_times WHERE (game - 1) / {0} IN wanted;
    INSERT INTO merged.faults SELECT * FROM faults WHERE pairing IN wanted;
    INSERT INTO merged.fault_lines SELECT * FROM fault_lines WHERE (game - 1) / {0} IN wanted;
    INSERT INTO merged.output SELECT * FROM output WHERE (game - 1) / {0} IN wanted;
    INSERT INTO merged.sittings SELECT DISTINCT * FROM sittings)",
                            shard.single_integer("SELECT games_per_pairing FROM run")));
  transaction.commit();
}

}  // namespace

void ShardRoll::add(Shard shard, const fs::path& folder) {
  if (const auto [first, fresh] = folders.emplace(shard.index, folder); !fresh) {
    throw InputError(fmt::format("cannot merge: shard {}/{} is repeated, in {} and {}", shard.index,
                                 shard.count, first->second.string(), folder.string()));
  }
}

void ShardRoll::require_all(int count) const {
  std::vector<std::string> missing;
  for (int index = 1; index <= count && missing.size() <= 50; ++index) {
    if (!folders.contains(index))
      missing.push_back(missing.size() == 50 ? "…" : fmt::format("{}/{}", index, count));
  }
  if (missing.empty()) return;
  throw InputError(fmt::format("cannot merge: {} {} {} missing", missing.size() == 1 ? "shard" : "shards",
                               text::joined(missing), missing.size() == 1 ? "is" : "are"));
}

void copy_earlier_rounds(const fs::path& folder, const Tournament& tournament, const Database& shard) {
  const Database merged = open_run(folder, true);
  const Tournament earlier = load_tournament(merged);
  const std::string difference = earlier.shard.count > 1 ? "it is one shard, not a merged run"
                                                         : tournament_difference(earlier, tournament);
  if (!difference.empty())
    throw InputError(fmt::format("cannot go on after {}: {}", folder.string(), difference));
  copy_shard(merged, shard);
}

void merge_shards(const std::vector<fs::path>& folders, RunOpener open, const fs::path& out) {
  refuse_existing_run(out);
  std::optional<Tournament> whole;
  ShardRoll shards;
  for (const fs::path& folder : folders) {
    const Database database = open(folder, true);
    Tournament part = load_tournament(database);
    const std::string name = fmt::format("{}/{}", part.shard.index, part.shard.count);
    if (const std::string difference = whole ? shard_difference(part, *whole) : ""; !difference.empty()) {
      throw InputError(fmt::format("cannot merge: {} is from another run than {}: {}", folder.string(),
                                   folders[0].string(), difference));
    }
    shards.add(part.shard, folder);
    if (const std::int64_t left = load_schedule(database, part).count_remaining(); left > 0) {
      throw InputError(fmt::format(
          "cannot merge: {} (shard {}) is unfinished, with {} to play; run it again with --resume",
          folder.string(), name, text::counted(left, "pairing")));
    }
    if (!whole) whole = std::move(part);
  }
  shards.require_all(whole.value().shard.count);

  whole->shard = {};
  create_run(out, *whole, [&](const Database& merged) {
    for (const auto& [index, folder] : shards.folders) copy_shard(open(folder, false), merged);
  });
}

}  // namespace arena
