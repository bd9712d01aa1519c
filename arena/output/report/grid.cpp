#include "output/report/stories.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"

namespace arena::page {
namespace {

constexpr std::size_t leading_pairings = 190;  // those of the best twenty

// Of the pairing's first games, as they are shown.
std::vector<GameRecord> endings_of(const Source& source, const Sides& sides, const Pairing& pairing,
                                   std::int64_t count) {
  std::vector<std::int64_t> stored_indexes(static_cast<std::size_t>(count));
  for (std::int64_t index = 0; std::int64_t & stored : stored_indexes)
    stored = sides.counterpart(pairing, index++);
  std::vector<GameRecord> stored =
      source.games.endings(game_id(source.tournament, pairing.id, 0), std::ranges::max(stored_indexes) + 1);
  std::vector<GameRecord> endings;
  endings.reserve(stored_indexes.size());
  for (const std::int64_t index : stored_indexes)
    endings.push_back(sides.shown(pairing, std::move(stored[static_cast<std::size_t>(index)])));
  return endings;
}

// What a pairing needs beyond the wins and ties of two.
Json table_json(PairingResult result, const Sides& sides) {
  if (sides.are_swapped(result.pairing)) {
    std::ranges::reverse(result.sides);
    for (SideResult& side : result.sides) std::ranges::reverse(side.half_points_against);
  }
  Json all;
  for (const std::size_t row : sides.rows(result.pairing)) {
    const SideResult& side = result.sides[all.size()];
    all.push_back({{"row", row},
                   {"wins", side.tally.wins},
                   {"losses", side.tally.losses},
                   {"ties", side.tally.ties},
                   {"points", side.points.mean()},
                   {"against", side.half_points_against}});
  }
  return all;
}

// Every index once, in an order whose beginning is spread over them all. The last game comes first.
std::vector<std::int64_t> scattered(std::int64_t count) {
  std::int64_t stride = count * 3 / 8 + 1;
  while (std::gcd(stride, count) != 1) ++stride;
  std::vector<std::int64_t> indexes;
  indexes.reserve(static_cast<std::size_t>(count));
  for (std::int64_t turn = 0; turn < count; ++turn) indexes.push_back(count - 1 - turn * stride % count);
  return indexes;
}

class Grid {
 public:
  Grid(const Source& source, const Roster& roster, const Sides& sides) : source_(source) {
    const Tournament& tournament = source.tournament;
    choose_members(roster);
    if (!source.reader) duels_ = duel_letters(tournament, members_);
    read_cells(sides);
    describe_setups();
    bytes_ += duels_.size() + embedded(setups_).size();
  }

  // Adds games to `stories` until the two together take `most_bytes`.
  void choose_games(Stories& stories, std::size_t most_bytes) {
    const std::size_t used = bytes_ + stories.bytes();
    if (used >= most_bytes) return;
    if (source_.reader) {
      deal_games(cells_.size(), stories, most_bytes, true);
    } else {
      deal_games(std::min(cells_.size(), leading_pairings), stories, used + (most_bytes - used) / 3);
    }
    deal_games(cells_.size(), stories, most_bytes);
  }

  Json json() const {
    Json grid{
        {"members", Json::array()}, {"duels", duels_}, {"setups", setups_}, {"pairings", Json::array()}};
    for (const auto& [row, id] : members_) grid["members"].push_back(row);
    for (const Cell& cell : cells_) grid["pairings"].push_back(cell.json());
    return grid;
  }

 private:
  struct Cell {
    Pairing pairing;
    std::vector<std::size_t> rows;
    Tally first;
    std::int64_t second_wins;
    int round;
    Json table;
    std::string results{};                       // as web/data.d.ts has them
    std::vector<bool> is_lost_by_reader{};       // by game index
    std::map<std::int64_t, ToldGame> stories{};  // likewise

    Json json() const {
      Json games = Json::array();
      Json tokens = Json::object();
      for (const auto& [index, told] : stories) {
        games.push_back(index);
        games.push_back(told.story);
        if (!told.tokens.empty()) tokens[std::to_string(index)] = told.tokens;
      }
      Json all{rows.front(), rows.back(),      first.wins, second_wins,      first.ties,
               results,      std::move(games), round,      std::move(tokens)};
      if (!table.is_null()) all.push_back(table);
      return all;
    }
  };

  void choose_members(const Roster& roster) {
    const std::vector<Entrant>& entrants = source_.tournament.entrants;
    std::size_t stored = 0;
    for (const std::size_t id : roster.by_claim) {
      const auto is_stored = [&](const auto& member) {
        const Entrant& another = entrants[member.second];
        return !is_duel(entrants[id], another) && meet(source_.tournament, entrants[id], another);
      };
      if (!source_.reader) stored += static_cast<std::size_t>(std::ranges::count_if(members_, is_stored));
      if (members_.size() == budget::grid_members || stored > budget::stored_pairings) break;
      members_[roster.rows[id]] = id;
    }
  }

  void read_cells(const Sides& sides) {
    source_.for_each_pairing([&](const PairingResult& result) {
      const std::vector<std::size_t> rows = sides.rows(result.pairing);
      if (!std::ranges::all_of(rows, [&](std::size_t row) { return members_.contains(row); })) return;
      const bool is_swapped = sides.are_swapped(result.pairing);
      cells_.push_back({result.pairing, rows, (is_swapped ? result.sides.back() : result.sides.front()).tally,
                        (is_swapped ? result.sides.front() : result.sides.back()).tally.wins,
                        shown_round(source_.tournament, result.pairing),
                        source_.tournament.is_duel_by_wins() ? Json() : table_json(result, sides)});
    });
    const auto place = [](const Cell& cell) {
      return std::tuple(std::ranges::max(cell.rows), std::ranges::min(cell.rows), cell.round);
    };
    std::sort(cells_.begin(), cells_.end(),
              [&](const Cell& a, const Cell& b) { return place(a) < place(b); });

    listed_ = std::min({source_.tournament.games_per_pairing(), budget::results_per_pairing,
                        budget::results / (source_.tournament.is_duel_by_wins() ? 1 : 20) /
                            std::max<std::int64_t>(1, std::ssize(cells_))});
    listed_ = std::max<std::int64_t>(listed_, 1);
    for (Cell& cell : cells_) {
      check_interrupt();
      const auto readers_side = static_cast<Side>(std::ranges::min_element(cell.rows) - cell.rows.begin());
      for (const GameRecord& ending : endings_of(source_, sides, cell.pairing, listed_)) {
        const bool is_digit = source_.tournament.is_duel_by_wins();
        cell.results += is_digit
                            ? std::to_string(static_cast<int>(ending.result()) + (ending.has_fault() ? 4 : 0))
                            : ending_code(ending) + ' ';
        cell.is_lost_by_reader.push_back(ending.tally(readers_side).losses > 0);
      }
      bytes_ += embedded(cell.json()).size() + 1;
    }
  }

  // One list serves all pairings, so it leaves out what their draws differ in.
  void describe_setups() {
    const Tournament& tournament = source_.tournament;
    std::set<Draw> draws;
    for (const Cell& cell : cells_) draws.insert(cell.pairing.draw);
    const Draw first = draws.empty() ? Draw() : *draws.begin();
    const std::size_t count = tournament.rules_of(first).setup_count();
    const bool come_round_again = tournament.random_moves_of(first) == 0;
    for (std::int64_t index = 0; index < listed_ && (setups_.size() < count || !come_round_again); ++index) {
      const bool is_shared = std::ranges::all_of(draws, [&](Draw draw) {
        return tournament.rules_of(draw).setup_count() == count &&
               tournament.compared_setup(index, draw) == tournament.compared_setup(index, first);
      });
      setups_.push_back(is_shared ? setup_sentence(*tournament.game, tournament.setup(index, first), 160)
                                  : "");
    }
  }

  // Like cards, so that no pairing has a second game before each has a first.
  void deal_games(std::size_t cells, Stories& stories, std::size_t most_bytes, bool wants_losses = false) {
    for (const std::int64_t index : scattered(listed_)) {
      for (Cell& cell : std::span(cells_).first(cells)) {
        if (bytes_ + stories.bytes() >= most_bytes || stories.has_read_enough()) return;
        if (cell.stories.contains(index) ||
            (wants_losses && !cell.is_lost_by_reader[static_cast<std::size_t>(index)]))
          continue;
        const auto told = stories.add(cell.pairing, index);
        if (!told) continue;
        cell.stories[index] = *told;
        bytes_ += fmt::format("{},{},", index, told->story).size();
      }
    }
  }

  const Source& source_;
  std::map<std::size_t, std::size_t> members_;  // from row to entrant
  std::string duels_;
  std::vector<std::string> setups_;
  std::vector<Cell> cells_;
  std::int64_t listed_ = 0;  // how many games of each pairing have their result in the page
  std::size_t bytes_ = 0;
};

}  // namespace

Json grid_json(const Source& source, const Roster& roster, const Sides& sides, Stories& stories,
               std::size_t most_bytes) {
  Grid grid(source, roster, sides);
  grid.choose_games(stories, most_bytes);
  return grid.json();
}

}  // namespace arena::page
