#include "record/stored_runs.hpp"

#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

// A pairing is known by its settings, its id, the two versions and its draw. One that was played again with
// all those the same, as editions without draws did, has other times, and is kept too.
constexpr auto copy_into_record = R"(
INSERT INTO record.runs SELECT {run}, {edition}, {settings}, * FROM run;
INSERT INTO record.run_sittings SELECT {run}, * FROM sittings;
INSERT INTO record.run_entrants SELECT {run}, * FROM entrants;
INSERT INTO record.run_rejected SELECT {run}, * FROM rejected ORDER BY rowid;
INSERT INTO record.run_draws SELECT {run}, * FROM draws;

CREATE TEMP TABLE sides (entrant INTEGER PRIMARY KEY, is_plan, version);
INSERT INTO sides
  SELECT id, plan IS NOT NULL, coalesce(plan, hash) || coalesce(' ' || fault_kind, '') || coalesce(limits, '')
  FROM entrants;
CREATE TEMP VIEW keyed AS
  SELECT (SELECT max(played) FROM record.played_pairings AS known
          WHERE known.settings = {settings} AND known.id = pairings.id
            AND (first_version, second_version, known.draw, known.first, known.first_wins, known.second_wins,
                 known.first_total_ns, known.second_total_ns)
             IS (one.version, another.version, pairings.draw, pairings.first, pairings.first_wins,
                 pairings.second_wins, pairings.first_total_ns, pairings.second_total_ns)) AS played,
         id, one.version AS first_version, another.version AS second_version,
         one.is_plan AND another.is_plan OR EXISTS (SELECT 1 FROM games WHERE games.id = pairings.id * {games} + 1)
           AS is_whole
  FROM pairings CROSS JOIN sides AS one ON one.entrant = first
                CROSS JOIN sides AS another ON another.entrant = second;
INSERT INTO record.played_pairings
  SELECT NULL, {settings}, first_version, second_version, pairings.* FROM keyed JOIN pairings USING (id)
  WHERE played IS NULL AND is_whole;
INSERT INTO record.run_pairings SELECT {run}, id, played FROM keyed WHERE played IS NOT NULL;

CREATE TEMP TABLE fresh AS
  SELECT played, id * {games} + 1 AS low, (id + 1) * {games} AS high FROM record.played_pairings
  WHERE played > {last_played};
INSERT INTO record.played_games SELECT played, games.* FROM fresh CROSS JOIN games ON id BETWEEN low AND high;
INSERT INTO record.played_move_times
  SELECT played, move_times.* FROM fresh CROSS JOIN move_times ON game BETWEEN low AND high;
INSERT INTO record.played_faults SELECT played, faults.* FROM fresh CROSS JOIN faults ON game BETWEEN low AND high;
INSERT INTO record.played_fault_lines
  SELECT played, fault_lines.* FROM fresh CROSS JOIN fault_lines ON game BETWEEN low AND high;
INSERT INTO record.played_output SELECT played, output.* FROM fresh CROSS JOIN output ON game BETWEEN low AND high)";

constexpr auto listed_pairings = R"(
  SELECT listed.id, first, second, first_wins, second_wins, ties, evidence, first_calls, first_total_ns,
         first_slowest_ns, second_calls, second_total_ns, second_slowest_ns, draw, predictable, sides
  FROM run_pairings AS listed CROSS JOIN played_pairings USING (played))";

// Those of an entrant in an older run, against the opponents who are still as they were.
constexpr auto restore_pairings = R"(
WITH unchanged AS (
  SELECT id FROM run_entrants AS old JOIN draft.entrants AS new USING (id, name, author)
  WHERE run = {run}
    AND (old.plan, old.hash, old.fault_kind, old.limits) IS (new.plan, new.hash, new.fault_kind, new.limits))
INSERT OR IGNORE INTO draft.pairings
  {pairings} WHERE run = {run} AND {entrant} IN (first, second) AND first IN unchanged AND second IN unchanged;
INSERT OR IGNORE INTO draft.draws SELECT draw, rules, NULL FROM run_draws WHERE run = {run})";

constexpr auto views_of_run = R"(
CREATE TEMP VIEW run AS SELECT * FROM runs WHERE run = {run};
CREATE TEMP VIEW entrants AS SELECT * FROM run_entrants WHERE run = {run};
CREATE TEMP VIEW rejected AS SELECT rowid AS rowid, * FROM run_rejected WHERE run = {run};
CREATE TEMP VIEW draws AS SELECT draw, rules, further FROM run_draws WHERE run = {run};
CREATE TEMP VIEW sittings AS
  SELECT started, arena_version, sandbox, seccomp, landlock, separate_user, fair_clock FROM run_sittings
  WHERE run = {run};
CREATE TEMP VIEW pairings AS {pairings} WHERE run = {run};
CREATE TEMP VIEW counted_pairings AS {counted};
CREATE TEMP VIEW games AS
  SELECT played_games.id, listed.id AS pairing, setup, result, moves, scores
  FROM run_pairings AS listed CROSS JOIN played_games USING (played) WHERE run = {run};
CREATE TEMP VIEW move_times AS SELECT game, microseconds FROM played_move_times WHERE {is_listed};
CREATE TEMP VIEW faults AS
  SELECT game, side, pairing, entrant, kind, cause, call, output, earlier_games FROM played_faults WHERE {is_listed};
CREATE TEMP VIEW fault_lines AS SELECT game, side, place, code FROM played_fault_lines WHERE {is_listed};
CREATE TEMP VIEW output AS SELECT game, side, call, piece, text, follows_gap FROM played_output WHERE {is_listed})";

// A run that continues another has that one's, as another arena may write the same settings otherwise.
std::int64_t settings_of(const Database& run) {
  if (run.has_table("continued")) return run.single_integer("SELECT settings FROM continued");
  Statement row = run.prepare(
      "SELECT game, seed, repeat, rules, limits, format, common_seeds, random_moves, rank_by FROM run");
  if (!row.next()) run.fail_as_damaged("it describes no run");
  constexpr int columns = 9;
  Digest digest;
  for (int column = 0; column < columns; ++column) digest.add(row.text(column));
  return static_cast<std::int64_t>(digest.number() >> 1);
}

// Puts the versions that come back in the place of their successors. Gives, by entrant, the last run of each.
std::map<int, StoredRun> bring_back_versions(const Database& stored, Tournament& last,
                                             const Tournament& next) {
  std::map<int, StoredRun> runs;
  if (!next.keeps_pairings()) return runs;
  Statement older = stored.prepare(R"(
    SELECT run FROM runs CROSS JOIN run_entrants AS old USING (run)
    WHERE settings = (SELECT settings FROM run) AND (id, name, author, hash) = (?, ?, ?, ?)
      AND coalesce(old.limits, '') = ? AND fault_kind IS NULL ORDER BY run DESC)");
  for (const Entrant& entrant : next.entrants) {
    const auto known = std::ranges::find(last.entrants, entrant.name, &Entrant::name);
    if (known == last.entrants.end() || !entrant.entry || entrant.standing_fault() != nullptr ||
        plays_the_same(*known, entrant))
      continue;
    const auto id = static_cast<int>(known - last.entrants.begin());
    if (!older.with(id, entrant.name, entrant.author, entrant.entry->bot.hash, entrant.own_limits()).next())
      continue;
    runs[id] = older.integer(0);
    known->entry = entrant.entry;
    known->limits = entrant.limits;
  }
  return runs;
}

}  // namespace

StoredRun store_run(const Record& record, const Database& run, int edition) {
  const Database& database = record.database();
  const StoredRun number = database.single_integer("SELECT max(run) FROM runs") + 1;
  const std::string copy = fmt::format(
      copy_into_record, fmt::arg("run", number), fmt::arg("edition", edition),
      fmt::arg("settings", settings_of(run)),
      fmt::arg("games", run.single_integer("SELECT games_per_pairing FROM run")),
      fmt::arg("last_played", database.single_integer("SELECT max(played) FROM played_pairings")));
  run.attach(database.file(), "record");
  const Transaction transaction(run, Transaction::Locks::as_needed);
  run.execute(copy);
  transaction.commit();
  return number;
}

StoredRun last_run_of(const Record& record, int edition) {
  return record.database().single_integer(
      fmt::format("SELECT max(run) FROM runs WHERE edition = {}", edition));
}

StoredRun last_run_with_settings(const Record& record, const Tournament& tournament, Reporter& reporter) {
  // An old edition that was put back is stored after later ones.
  Statement row = record.database().prepare(R"(
    SELECT run, edition FROM (
      SELECT run, edition, rank() OVER (PARTITION BY settings ORDER BY edition DESC, run DESC) AS age
      FROM runs WHERE game = ? AND seed = ?)
    WHERE age = 1 ORDER BY edition DESC, run DESC)");
  for (row.with(tournament.game->id(), tournament.seed); row.next();) {
    try {
      const Tournament stored = load_tournament(open_stored_run(record.folder(), row.integer(0)));
      if (setting_difference(tournament, stored).empty()) return row.integer(0);
    } catch (const InputError& error) {
      reporter.warn(fmt::format("the games of edition {} are not used: {}", row.integer(1), error.what()));
    }
  }
  return 0;
}

Database open_stored_run(const fs::path& folder, StoredRun run, bool thoroughly) {
  Database database = open_record(folder, thoroughly);
  const std::string is_listed = fmt::format(
      "played = (SELECT played FROM run_pairings WHERE run = {} AND id = (game - 1) / {})", run,
      database.single_integer(fmt::format("SELECT games_per_pairing FROM runs WHERE run = {}", run)));
  database.execute(fmt::format(views_of_run, fmt::arg("run", run), fmt::arg("is_listed", is_listed),
                               fmt::arg("pairings", listed_pairings), fmt::arg("counted", counted_pairings)));
  return database;
}

void continue_stored_run(const Record& record, StoredRun earlier, const Tournament& next,
                         const fs::path& folder, Reporter& reporter) {
  const Database stored = open_stored_run(record.folder(), earlier);
  Tournament last = load_tournament(stored);
  const bool is_finished = !load_schedule(stored, last).next();
  const std::map<int, StoredRun> returning = bring_back_versions(stored, last, next);
  for (Entrant& entrant : last.entrants) entrant.climbs = entrant.climbs && !is_finished;
  create_run(folder, last, [&](const Database& draft) {
    stored.attach(draft.file(), "draft");
    const Transaction transaction(stored, Transaction::Locks::as_needed);
    stored.execute(R"(
      CREATE TABLE draft.continued AS SELECT settings FROM run;
      INSERT INTO draft.sittings SELECT * FROM sittings;
      INSERT INTO draft.pairings SELECT * FROM pairings)");
    for (const auto& [id, run] : returning)
      stored.execute(fmt::format("DELETE FROM draft.pairings WHERE {} IN (first, second)", id));
    for (const auto& [id, run] : returning) {
      stored.execute(fmt::format(restore_pairings, fmt::arg("run", run), fmt::arg("entrant", id),
                                 fmt::arg("pairings", listed_pairings)));
      reporter.note(text::printable(last.entrants[static_cast<std::size_t>(id)].name) +
                    " has gone back to an earlier version, whose games count again.");
    }
    transaction.commit();
  });
}

}  // namespace arena
