#include "output/report/stories.hpp"

#include <map>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"

namespace arena::page {
namespace {

constexpr std::size_t longest_command = 2000;
constexpr std::size_t output_shown = 1500;

struct Account {
  std::size_t entrant = 0;
  std::int64_t games = 0;
  std::int64_t example = 0;                                                 // a game's id
  std::pair<std::size_t, std::int64_t> example_place{SIZE_MAX, INT64_MAX};  // opponent's row, shown index
};
using Accounts = std::map<std::pair<std::size_t, FaultKind>, Account>;  // by row and kind

// The first game of all would tell who came first in the config, so take the first against the best opponent.
void choose_examples_by_rank(Accounts& accounts, const Source& source, const Roster& roster,
                             const Sides& sides) {
  const auto consider = [&](const Pairing& pairing, Side side, FaultKind kind, std::int64_t game) {
    const std::int64_t index = game - game_id(source.tournament, pairing.id, 0);
    const std::pair place(roster.rows[pairing.entrants[(side + 1) % pairing.entrants.size()]],
                          index < budget::results_per_pairing ? sides.counterpart(pairing, index) : index);
    const auto found = accounts.find({roster.rows[pairing.entrants[side]], kind});
    if (found == accounts.end() || place >= found->second.example_place) return;
    found->second.example = game;
    found->second.example_place = place;
  };
  for_each_fault(source.database, source.tournament, source.reader, consider);
}

// All of this could tell who the bot is.
void add_details(Json& account, const Source& source, const Sides& sides, const FaultyGame& faulty) {
  const Fault& fault = faulty.fault;
  const std::string bot = source.bot_of(faulty.game.pairing.entrants[faulty.side]);
  const std::string command =
      bot.empty() ? "" : replay_command(bot, sides.shown_case(faulty.game, faulty.side));
  account["cause"] = excerpt(fault.cause + (fault.trace.empty() ? "" : " (" + fault.place() + ')'), 600);
  account["call"] = excerpt(fault.call, 300);
  // A compiler's first words matter, and a bot's last.
  account["output"] = (fault.kind == FaultKind::build_error ? excerpt : ending)(fault.output, output_shown);
  if (!source.anonymous) account["gameId"] = std::to_string(faulty.game.id);
  if (!bot.empty())
    account["command"] = command.size() <= longest_command ? excerpt(command, longest_command) : "";
}

void add_example(Json& account, const Source& source, const Sides& sides, Stories& stories,
                 const StoredGame& game) {
  const std::vector<std::size_t> rows = sides.rows(game.pairing);
  if (std::ranges::count(rows, Roster::unlisted) > 0 || stories.bytes() > budget::fault_bytes ||
      (source.anonymous && game.index >= budget::results_per_pairing)) {
    return;
  }
  const std::int64_t index = sides.counterpart(game.pairing, game.index);
  if (const auto told = stories.add(game.pairing, index)) {
    account["example"] = {{"rows", rows},
                          {"round", shown_round(source.tournament, game.pairing)},
                          {"index", index},
                          {"story", told->story},
                          {"tokens", told->tokens}};
  }
}

}  // namespace

void add_faults(Json& run, const Source& source, const Roster& roster, const Sides& sides, Stories* stories) {
  Accounts accounts;
  std::size_t total = 0;
  for (const Standing& standing : source.results.standings) {
    if (source.reader && source.reader != standing.entrant) continue;
    total += standing.faults.size();
    if (roster.rows[standing.entrant] == Roster::unlisted) continue;
    for (const FaultCount& count : standing.faults)
      accounts[{roster.rows[standing.entrant], count.kind}] = {standing.entrant, count.games,
                                                               count.first_game};
  }
  if (source.anonymous && !accounts.empty() && stories != nullptr)
    choose_examples_by_rank(accounts, source, roster, sides);

  run["faults"] = Json::array();
  std::size_t bytes = 0;
  for (const auto& [key, account] : accounts) {
    check_interrupt();
    if (bytes > budget::fault_bytes) break;
    const auto [row, kind] = key;
    const FaultyGame faulty =
        load_faulty_game(source.database, source.tournament, account.entrant, account.example);
    Json json{
        {"row", row}, {"kind", name_of(kind)}, {"games", account.games}, {"cause", anonymous_cause(kind)}};
    if (source.shows_all_of(account.entrant)) add_details(json, source, sides, faulty);
    if (stories != nullptr && source.tournament.entrants[account.entrant].standing_fault() == nullptr)
      add_example(json, source, sides, *stories, faulty.game);
    bytes += embedded(json).size();
    run["faults"].push_back(std::move(json));
  }
  run["faultsLeftOut"] = total - run["faults"].size();
}

}  // namespace arena::page
