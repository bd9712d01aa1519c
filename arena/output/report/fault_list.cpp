#include "output/report/fault_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"

namespace arena::page {
namespace {

constexpr std::size_t longest_command = 2000;
constexpr std::size_t output_shown = 1500;

struct Example {
  std::size_t opponent_row;
  std::int64_t shown_index, game;
};
using Examples = std::map<std::pair<std::size_t, std::string>, Example>;  // by entrant and kind

// The first game of all would tell who came first in the config, so these are the first against the best
// opponent.
Examples examples_by_rank(const Source& source, const Roster& roster, const Sides& sides) {
  Examples examples;
  Statement row = source.database.prepare(
      "SELECT entrant, kind, side = 0, pairing, game FROM faults JOIN counted_pairings ON id = pairing");
  while (row.next()) {
    check_interrupt();
    const auto pairing = find_pairing(source.tournament, row.integer(3));
    if (!pairing) source.database.fail_as_damaged("a fault cannot be read");
    const std::int64_t index = row.integer(4) - game_id(source.tournament, pairing->id, 0);
    const Example example{roster.rows[pairing->entrants[static_cast<Side>(row.integer(2))]],
                          index < budget::results_per_pairing ? sides.counterpart(*pairing, index) : index,
                          row.integer(4)};
    Example& best =
        examples.try_emplace({static_cast<std::size_t>(row.integer(0)), row.text(1)}, example).first->second;
    if (std::tie(example.opponent_row, example.shown_index) < std::tie(best.opponent_row, best.shown_index))
      best = example;
  }
  return examples;
}

std::string telling_fields(const Tournament& tournament, const StoredGame& game, Side side) {
  const Fault& fault = *game.record.faults[side];
  // A compiler's first words matter, and a bot's last.
  std::string output = fault.output;
  if (fault.kind != FaultKind::build_error && output.size() > output_shown)
    output = "…" + output.substr(output.size() - output_shown + 3);
  const std::string command = replay_command(tournament.entrants[game.pairing.entrants[side]].entry->source,
                                             case_of(tournament, game, side));
  return fmt::format(R"("cause":{},"call":{},"output":{},"gameId":"{}","command":{})",
                     json_text(fault.cause, 600), json_text(fault.call, 300), json_text(output, output_shown),
                     game.id, json_text(command.size() <= longest_command ? command : "", longest_command));
}

std::string example_field(const Source& source, const Sides& sides, Stories& stories,
                          const StoredGame& game) {
  const auto [first, second] = sides.rows(game.pairing);
  if (first == Roster::unlisted || second == Roster::unlisted || stories.bytes() > budget::fault_bytes ||
      (source.anonymous && game.index >= budget::results_per_pairing)) {
    return {};
  }
  const std::int64_t index = sides.counterpart(game.pairing, game.index);
  const auto story = stories.add(game.pairing, index);
  if (!story) return {};
  return fmt::format(R"(,"example":{{"rows":[{},{}],"index":{},"story":{}}})", first, second, index, *story);
}

}  // namespace

Rules::Settings fault_fields(const Source& source, const Roster& roster, const Sides& sides,
                             Stories* stories) {
  const bool by_rank = source.anonymous && stories != nullptr;
  const Examples examples = by_rank ? examples_by_rank(source, roster, sides) : Examples();
  std::map<std::pair<std::size_t, FaultKind>, std::pair<std::size_t, FaultCount>> by_row;
  std::size_t total = 0;
  for (const Standing& standing : source.results.standings) {
    total += standing.faults.size();
    if (roster.rows[standing.entrant] == Roster::unlisted) continue;
    for (const FaultCount& count : standing.faults)
      by_row[{roster.rows[standing.entrant], count.kind}] = {standing.entrant, count};
  }

  std::vector<std::string> accounts;
  std::size_t bytes = 0;
  for (const auto& [key, entry] : by_row) {
    check_interrupt();
    if (bytes > budget::fault_bytes) break;
    const auto& [id, count] = entry;
    const std::string kind(name_of(count.kind));
    const auto game = load_game(source.database, source.tournament,
                                by_rank ? examples.at({id, kind}).game : count.first_game);
    const Side side = game && game->pairing.entrants[0] == id ? 0 : 1;
    const Entrant& entrant = source.tournament.entrants[id];
    if (!game || !game->record.faults[side] || entrant.is_plan())
      source.database.fail_as_damaged("a fault has no game");
    const bool can_watch = stories != nullptr && entrant.standing_fault() == nullptr;
    accounts.push_back(
        fmt::format(R"({{"row":{},"kind":"{}","games":{},{}{}}})", key.first, kind, count.games,
                    source.anonymous ? R"("cause":)" + json_text(anonymous_cause(count.kind), 600)
                                     : telling_fields(source.tournament, *game, side),
                    can_watch ? example_field(source, sides, *stories, *game) : ""));
    bytes += accounts.back().size();
  }
  return {{"faults", json_list(accounts)}, {"faultsLeftOut", std::to_string(total - accounts.size())}};
}

}  // namespace arena::page
