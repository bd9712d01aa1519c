#include "tournament/store/migration.hpp"

#include <fmt/core.h>

#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

// In these, {0} is the schema whose tables change: "main" or "temp".

// Some runs of schema 1 have this table already.
constexpr auto add_fault_lines = R"(
CREATE TABLE {0}.fault_lines (
  game INTEGER NOT NULL, side INTEGER NOT NULL, place TEXT NOT NULL, code TEXT NOT NULL,
  PRIMARY KEY (game, side) ON CONFLICT REPLACE) WITHOUT ROWID)";

constexpr auto to_second_schema = R"(
ALTER TABLE {0}.run ADD COLUMN format TEXT NOT NULL DEFAULT 'round_robin';
ALTER TABLE {0}.run ADD COLUMN rounds INTEGER NOT NULL DEFAULT 1;
ALTER TABLE {0}.run ADD COLUMN started_in TEXT NOT NULL DEFAULT '';
ALTER TABLE {0}.entrants ADD COLUMN seeding INTEGER NOT NULL DEFAULT 0;
UPDATE {0}.run SET format = 'gauntlet' WHERE gauntlet)";

// A bundled bot had the hash of some build. It gets that of its sources at the time, so these never change.
constexpr auto to_third_schema = R"(
CREATE TABLE {0}.draws (draw INTEGER PRIMARY KEY, rules TEXT NOT NULL, further INTEGER);
ALTER TABLE {0}.pairings ADD COLUMN draw INTEGER;
ALTER TABLE {0}.pairings ADD COLUMN predictable INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {0}.pairings ADD COLUMN sides TEXT;
ALTER TABLE {0}.run ADD COLUMN common_seeds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {0}.run ADD COLUMN until_decided INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {0}.run ADD COLUMN lots INTEGER;
ALTER TABLE {0}.run ADD COLUMN lowest_bye INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {0}.run ADD COLUMN random_moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {0}.run ADD COLUMN own_title INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {0}.run ADD COLUMN rank_by TEXT NOT NULL DEFAULT 'wins';
ALTER TABLE {0}.run ADD COLUMN tables TEXT;
ALTER TABLE {0}.entrants ADD COLUMN limits TEXT;
ALTER TABLE {0}.entrants ADD COLUMN benchmark INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {0}.entrants ADD COLUMN climbs INTEGER NOT NULL DEFAULT 1;
CREATE TABLE {0}.move_times (game INTEGER PRIMARY KEY, microseconds TEXT NOT NULL);
WITH released (bot, hash) AS (VALUES
  ('cakes/modest', 'bc896f00413593f3'), ('cakes/perfect', '926c1f208593b995'),
  ('cakes/random', 'bfaf31255f6b8c75'), ('castles/adaptive', 'b8b54eada70812da'),
  ('castles/copycat', '017b801cb8892bd1'), ('castles/historian', '6013dbac0eb56689'),
  ('castles/majority', '848d4d6e7468e312'), ('castles/proportional', 'cf4941c9d536d06a'),
  ('castles/random', 'd4b07d92637232a9'), ('castles/switcher', '245f974efd10ea58'),
  ('castles/uniform', '77471fb304caee94'), ('rpg/greedy', 'a23429b1cebe844a'),
  ('rpg/optimal', '710caf64305c3f55'), ('rpg/random', '9722418868b6ccff'))
UPDATE {0}.entrants SET hash = coalesce(
    (SELECT hash FROM released, {0}.run WHERE bot = game || '/' || trim(substr(source, length('builtin:') + 1))),
    hash)
  WHERE source GLOB 'builtin:*')";

// Before the third schema, only its first line told that a piece of output follows a gap.
constexpr auto follows_gap = "text GLOB char(10) || '[[][0-9]* of output dropped]' || char(10) || '*'";

void migrate_tables(const Database& run, std::string_view schema) {
  if (!run.has_table("fault_lines")) run.execute(fmt::format(add_fault_lines, schema));
  if (run.version() < 2) run.execute(fmt::format(to_second_schema, schema));
  if (run.version() < 3) run.execute(fmt::format(to_third_schema, schema));
}

void close_files_of(const Database& run) {
  const fs::path folder = run.file().parent_path();
  std::vector parts{run.file(), uploads_folder(folder), report_file(folder)};
  if (const auto game = copied_game_of(run)) parts.push_back(*game);
  std::error_code absent_or_anothers;
  for (const fs::path& part : parts)
    fs::permissions(part, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    absent_or_anothers);
}

}  // namespace

void migrate_run_for_reading(const Database& run) {
  const Transaction transaction(run, Transaction::Locks::as_needed);
  if (run.version() == run_schema.version) return;
  run.execute(fmt::format(R"(
    CREATE TEMP TABLE run AS SELECT * FROM main.run;
    CREATE TEMP TABLE entrants AS SELECT * FROM main.entrants;
    CREATE TEMP TABLE pairings AS SELECT * FROM main.pairings;
    CREATE UNIQUE INDEX temp.pairings_by_id ON pairings (id);
    CREATE TEMP VIEW games AS SELECT *, NULL AS scores FROM main.games;
    CREATE TEMP VIEW output AS SELECT *, {} AS follows_gap FROM main.output;
    CREATE TEMP VIEW counted_pairings AS {})",
                          follows_gap, counted_pairings));
  migrate_tables(run, "temp");
  transaction.commit();
}

void migrate_run_in_place(const Database& run) {
  if (run.version() == run_schema.version) return;
  close_files_of(run);
  const Transaction transaction(run);
  migrate_tables(run, "main");
  run.execute(fmt::format(R"(
    ALTER TABLE games ADD COLUMN scores TEXT;
    ALTER TABLE output ADD COLUMN follows_gap INTEGER NOT NULL DEFAULT 0;
    UPDATE output SET follows_gap = 1 WHERE {})",
                          follows_gap));
  run.mark(run_schema);
  transaction.commit();
}

}  // namespace arena
