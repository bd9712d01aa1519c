#include "tournament/store/resume.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

// Names and values, as a message shows them.
using Settings = std::vector<std::pair<std::string, std::string>>;

Settings all_settings(const Tournament& tournament) {
  Settings settings{{"game", tournament.game->id()},
                    {"seed", std::to_string(tournament.seed)},
                    {"repeat", std::to_string(tournament.repeat)},
                    {"random_moves", std::to_string(tournament.random_moves)},
                    {"rank_by", rank_by_names[static_cast<std::size_t>(tournament.rank_by)]},
                    {"gauntlet", tournament.is_gauntlet() ? "set" : "absent"},
                    {"format", tournament.format->name()},
                    {"common_seeds", tournament.has_common_seeds ? "set" : "absent"}};
  const Json limits = Json::parse(tournament.limits.json());
  for (const std::string& key : limit_keys)
    settings.emplace_back("limits." + key, limits.contains(key) ? text::json_line(limits[key]) : "absent");
  const Json rules = Json::parse(tournament.rules->json());
  for (const auto& rule : rules.items())
    settings.emplace_back("rules." + rule.key(), text::json_line(rule.value()));
  return settings;
}

void note_names(std::vector<std::string>& notes, std::vector<std::string> names, std::string_view what) {
  constexpr std::size_t listed = 10;
  const std::size_t count = names.size();
  if (count == 0) return;
  names.resize(std::min(count, listed));
  if (count > listed) names.push_back(fmt::format("and {} more", count - listed));
  notes.push_back(text::printable(fmt::format("{}: {}.", what, text::joined(names))));
}

// Two students may hand in the same bot, but the games of one are not the other's.
bool is_anothers_now(const Entrant& stored, const Entrant& current) {
  return current.entry && reuses_ids(current.entry->layout) &&
         !is_known_as_one({stored.name, stored.author}, {current.name, current.author});
}

// And those of pairings that were left half done.
void drop_games_of(const Database& database, const Tournament& tournament, const std::vector<int>& ids) {
  std::vector<int> tables;
  for (int number = 0; const Company& table : tournament.tables) {
    if (std::ranges::find_first_of(
            table, ids, [](std::size_t one, int id) { return std::cmp_equal(one, id); }) != table.end())
      tables.push_back(number);
    ++number;
  }
  database.execute(fmt::format("DELETE FROM pairings WHERE first IN ({0}) OR second IN ({0}) OR id IN ({1})",
                               text::joined(ids), text::joined(tables)));
  database.execute(
      "DELETE FROM faults WHERE pairing NOT IN (SELECT id FROM pairings);"
      "DELETE FROM games WHERE pairing NOT IN (SELECT id FROM pairings);"
      "DELETE FROM move_times WHERE game NOT IN (SELECT id FROM games);"
      "DELETE FROM fault_lines WHERE game NOT IN (SELECT id FROM games);"
      "DELETE FROM output WHERE game NOT IN (SELECT id FROM games)");
}

void keep_draws_in_use(const Database& database, const Tournament& stored, Tournament& current) {
  Statement row = database.prepare("SELECT DISTINCT draw FROM pairings WHERE draw IS NOT NULL");
  while (row.next()) {
    const auto found = stored.drawn_rules.find(static_cast<std::uint64_t>(row.integer(0)));
    if (found != stored.drawn_rules.end()) current.drawn_rules.insert(*found);
  }
}

}  // namespace

void keep_seating(const Tournament& stored, Tournament& current) {
  current.lots = stored.lots;
  current.gives_lowest_the_bye = stored.gives_lowest_the_bye;
  for (const std::uint64_t draw : std::exchange(current.further_draws, stored.further_draws))
    current.drawn_rules.erase(draw);
  for (const std::uint64_t draw : stored.further_draws)
    current.drawn_rules[draw] = stored.drawn_rules.at(draw);
}

std::string setting_difference(const Tournament& found, const Tournament& expected) {
  const Settings these = all_settings(found);
  const Settings those = all_settings(expected);
  const auto [one, another] = std::mismatch(these.begin(), these.end(), those.begin(), those.end());
  if (one == these.end() || another == those.end()) return {};
  // Long values are shown from just before where they part.
  const std::string& now = one->second;
  const auto same = static_cast<std::size_t>(
      std::mismatch(now.begin(), now.end(), another->second.begin(), another->second.end()).first -
      now.begin());
  const auto excerpt = [&](const std::string& value) {
    return text::shortened(same < 50 ? value : "…" + value.substr(same - 30), 70);
  };
  return fmt::format("{} is {}, not {}", one->first, excerpt(now), excerpt(another->second));
}

bool plays_the_same(const Entrant& one, const Entrant& another) {
  if (one.name != another.name || one.challenger != another.challenger || one.seeding != another.seeding)
    return false;
  if (!one.entry || !another.entry) return one.entry == another.entry && one.plan == another.plan;
  const auto failure = [](const Entrant& entrant) {
    return entrant.standing_fault() != nullptr ? name_of(entrant.standing_fault()->kind) : "";
  };
  return one.entry->bot.hash == another.entry->bot.hash && one.own_limits() == another.own_limits() &&
         failure(one) == failure(another);
}

void require_same_settings(const Database& database, const Tournament& stored, const Tournament& current) {
  std::string difference = setting_difference(current, stored);
  if (difference.empty() && current.shard != stored.shard) {
    difference = fmt::format("--shard is {}/{}, not {}/{}", current.shard.index, current.shard.count,
                             stored.shard.index, stored.shard.count);
  }
  if (difference.empty()) return;
  throw InputError(fmt::format(
      "{}: cannot resume: {} as in the stored run. Change it back, or start a new run with another --out.",
      database.file().parent_path().string(), difference));
}

std::vector<std::string> resume_run(const Database& database, Tournament stored, Tournament& current,
                                    const Protections& protections) {
  std::vector<Entrant>& entrants = stored.entrants;
  std::unordered_map<std::string, std::size_t> ids;
  std::vector<bool> present(entrants.size());
  for (std::size_t id = 0; id < entrants.size(); ++id) ids.emplace(entrants[id].name, id);

  std::vector<std::string> added;
  std::vector<std::string> changed;
  std::vector<std::string> withdrawn;
  std::vector<int> changed_ids;
  bool is_same_field = stored.rounds == current.rounds;
  const bool is_ladder = current.format == ladder_format;
  const bool was_climbing = is_ladder && !stored.format->course(stored, load_scores(database)).is_over();
  for (Entrant& entrant : current.entrants) {
    const auto known = ids.find(entrant.name);
    if (known == ids.end()) {
      added.push_back(entrant.name);
      entrants.push_back(std::move(entrant));
      continue;
    }
    if (!plays_the_same(entrant, entrants[known->second]) ||
        is_anothers_now(entrants[known->second], entrant)) {
      changed.push_back(entrant.name);
      changed_ids.push_back(static_cast<int>(known->second));
    }
    is_same_field = is_same_field && !entrants[known->second].withdrawn;
    present[known->second] = true;
    if (is_ladder)
      entrant.climbs = current.rounds > stored.rounds || (was_climbing && entrants[known->second].climbs);
    entrants[known->second] = std::move(entrant);
  }
  for (std::size_t id = 0; id < present.size(); ++id) {
    if (!present[id] && !std::exchange(entrants[id].withdrawn, true)) withdrawn.push_back(entrants[id].name);
  }
  current.entrants = std::move(entrants);
  draw_tables(current);
  const bool has_other_tables = current.has_drawn_tables() && current.tables != stored.tables;

  // Who meets whom follows from all that went before, and the shards of a ladder must agree on it.
  const bool starts_again = current.is_in_rounds() &&
                            (!current.keeps_pairings() || current.shard.count > 1) &&
                            !(is_same_field && added.empty() && changed.empty() && withdrawn.empty());

  const Transaction transaction(database);
  if (starts_again || has_other_tables) database.execute("DELETE FROM pairings");
  if (!starts_again && !current.keeps_pairings()) keep_seating(stored, current);
  drop_games_of(database, current, changed_ids);
  if (is_ladder) choose_climbers(current, load_scores(database));
  keep_draws_in_use(database, stored, current);
  write_tournament(database, current);
  const std::int64_t left = load_schedule(database, current).count_remaining();
  if (left > 0) record_sitting(database, protections);
  transaction.commit();

  const std::int64_t kept = database.single_integer("SELECT count(*) FROM counted_pairings");
  if (starts_again)
    return {"The entrants or the number of rounds have changed, so all rounds are played again."};
  if (has_other_tables)
    return {"The entrants or the number of tables have changed, so all tables are drawn again."};
  std::vector notes{fmt::format("Resuming: {} kept, {} to play{}.", text::counted(kept, "pairing"),
                                text::grouped(left),
                                left > 0 && current.rounds > 1 ? " in the next round" : "")};
  note_names(notes, changed, "Changed, so only their pairings are played again");
  note_names(notes, added, "Added, so their pairings are played now");
  note_names(notes, withdrawn, "No longer in the config, so their games no longer count");
  return notes;
}

void withdraw(const Database& database, Tournament& tournament, const std::vector<int>& ids) {
  for (const int id : ids) tournament.entrants[static_cast<std::size_t>(id)].withdrawn = true;
  const Transaction transaction(database);
  drop_games_of(database, tournament, ids);
  write_tournament(database, tournament);
  transaction.commit();
}

}  // namespace arena
