#include "output/report/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"
#include "tournament/store/columns.hpp"

namespace arena::page {
namespace {

constexpr std::size_t leading_pairings = 190;  // those of the best twenty

// A digit for each of the pairing's first games: its Result, plus 4 if a fault decided it.
std::string result_digits(const Source& source, const Sides& sides, Statement& query, const Pairing& pairing,
                          std::int64_t count) {
  std::string digits;
  for (std::int64_t index = 0; index < count; ++index) {
    const bool found =
        query.with(game_id(source.tournament, pairing.id, sides.counterpart(pairing, index))).next();
    const auto* const name =
        std::find(columns::result_names.begin(), columns::result_names.end(), found ? query.text(0) : "");
    if (name == columns::result_names.end()) source.database.fail_as_damaged("a game cannot be read");
    const auto result = static_cast<Result>(name - columns::result_names.begin());
    digits +=
        static_cast<char>('0' + static_cast<int>(sides.are_swapped(pairing) ? mirror_image(result) : result) +
                          4 * query.integer(1));
  }
  return digits;
}

// Every index once, in an order whose beginning is spread over them all. The last game comes first.
std::vector<std::int64_t> scattered(std::int64_t count) {
  std::int64_t stride = count * 3 / 8 + 1;
  while (std::gcd(stride, count) != 1) ++stride;
  std::vector<std::int64_t> indexes;
  for (std::int64_t turn = 0; turn < count; ++turn) indexes.push_back(count - 1 - turn * stride % count);
  return indexes;
}

}  // namespace

Grid::Grid(const Source& source, const Roster& roster, const Sides& sides) : source_(source) {
  choose_members(roster);
  fight_duels();
  read_cells(sides);
  const Tournament& tournament = source.tournament;
  std::vector<std::string> setups;
  while (std::ssize(setups) < listed_ && setups.size() < tournament.rules->setup_count())
    setups.push_back(setup_sentence(*tournament.game, tournament.setup(std::ssize(setups)), 160));
  setups_ = json_list(setups);
  bytes_ += duels_.size() + setups_.size();
}

void Grid::choose_members(const Roster& roster) {
  const std::vector<Entrant>& entrants = source_.tournament.entrants;
  std::size_t stored = 0;
  for (const std::size_t id : roster.by_claim) {
    for (const auto& [row, member] : members_) {
      const bool has_bot = !entrants[id].is_plan() || !entrants[member].is_plan();
      if (has_bot && meet(source_.tournament, entrants[id], entrants[member])) ++stored;
    }
    if (members_.size() == budget::grid_members || stored > budget::stored_pairings) break;
    members_[roster.rows[id]] = id;
  }
}

// One letter for each member and each before it: the Result of two plans, the earlier first, or else a dot.
// A shard has fought only some of them, so it shows none.
void Grid::fight_duels() {
  const Tournament& tournament = source_.tournament;
  const PlanRules* rules = tournament.rules->plan_rules();
  if (rules == nullptr || tournament.shard.count > 1) return;
  for (auto later = members_.begin(); later != members_.end(); ++later) {
    check_interrupt();
    const Entrant& second = tournament.entrants[later->second];
    for (auto earlier = members_.begin(); earlier != later; ++earlier) {
      const Entrant& first = tournament.entrants[earlier->second];
      const bool fought = first.is_plan() && second.is_plan() && meet(tournament, first, second);
      duels_ +=
          fought ? static_cast<char>('0' + static_cast<int>(rules->fight(first.plan, second.plan))) : '.';
    }
  }
}

void Grid::read_cells(const Sides& sides) {
  for_each_pairing(source_.database, source_.tournament, [&](const PairingResult& result) {
    const std::array rows = sides.rows(result.pairing);
    if (!members_.contains(rows[0]) || !members_.contains(rows[1])) return;
    const Side first = sides.are_swapped(result.pairing) ? 1 : 0;
    cells_.push_back({result.pairing, rows,
                      fmt::format("{},{},{}", result.tallies[first].wins, result.tallies[other(first)].wins,
                                  result.tallies[first].ties)});
  });
  const auto place = [](const Cell& cell) {
    return std::pair(std::max(cell.rows[0], cell.rows[1]), std::min(cell.rows[0], cell.rows[1]));
  };
  std::sort(cells_.begin(), cells_.end(), [&](const Cell& a, const Cell& b) { return place(a) < place(b); });

  listed_ = std::min({source_.tournament.games_per_pairing(), budget::results_per_pairing,
                      budget::results / std::max<std::int64_t>(1, std::ssize(cells_))});
  Statement query = source_.database.prepare(
      "SELECT result, EXISTS (SELECT 1 FROM faults WHERE game = ?1) FROM games WHERE id = ?1");
  for (Cell& cell : cells_) {
    check_interrupt();
    cell.results += fmt::format(R"(,"{}")", result_digits(source_, sides, query, cell.pairing, listed_));
    bytes_ += cell.results.size() + std::string_view("[1234,1234,,[]],").size();
  }
}

void Grid::choose_games(Stories& stories, std::size_t most_bytes) {
  const std::size_t used = bytes_ + stories.bytes();
  if (used >= most_bytes) return;
  deal_games(std::min(cells_.size(), leading_pairings), stories, used + (most_bytes - used) / 3);
  deal_games(cells_.size(), stories, most_bytes);
}

// Like cards, so that no pairing has a second game before each has a first.
void Grid::deal_games(std::size_t cells, Stories& stories, std::size_t most_bytes) {
  for (const std::int64_t index : scattered(listed_)) {
    for (Cell& cell : std::span(cells_).first(cells)) {
      if (bytes_ + stories.bytes() >= most_bytes || stories.has_read_enough()) return;
      if (cell.stories.contains(index)) continue;
      const auto story = stories.add(cell.pairing, index);
      if (!story) continue;
      cell.stories[index] = *story;
      bytes_ += fmt::formatted_size("{},{},", index, *story);
    }
  }
}

Rules::Settings Grid::fields() const {
  std::vector<std::string> rows;
  rows.reserve(members_.size());
  for (const auto& [row, id] : members_) rows.push_back(std::to_string(row));
  std::vector<std::string> pairings;
  pairings.reserve(cells_.size());
  for (const Cell& cell : cells_) {
    std::vector<std::string> stories;
    stories.reserve(cell.stories.size());
    for (const auto& [index, story] : cell.stories) stories.push_back(fmt::format("{},{}", index, story));
    pairings.push_back(
        fmt::format("[{},{},{},{}]", cell.rows[0], cell.rows[1], cell.results, json_list(stories)));
  }
  return {{"members", json_list(rows)},
          {"duels", '"' + duels_ + '"'},
          {"setups", setups_},
          {"pairings", json_list(pairings)}};
}

}  // namespace arena::page
