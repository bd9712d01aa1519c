#include <fmt/core.h>

#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/standings/standings.hpp"
#include "referee/story.hpp"
#include "tournament/store/queries.hpp"

namespace arena {
namespace {

constexpr std::size_t accounts_limit = 500;
constexpr std::size_t longest_command_shown = 600;

std::string account_of(const StandingsView& view, std::size_t id, const FaultCount& count) {
  const Tournament& tournament = view.tournament;
  const Entrant& entrant = tournament.entrants[id];
  const auto [game, side, fault] = load_faulty_game(view.database, tournament, id, count.first_game);
  const Names names = names_of(tournament, game.pairing);

  std::string account = console::styled(text::printable(entrant.name), console::Style::bold);
  account += fmt::format(": {} in {}", name_of(count.kind), text::counted(count.games, "game"));
  if (entrant.standing_fault() == nullptr) {
    account += text::printable(fmt::format(", first against {}", names[other(side)]));
    account += "\n  " + text::printable(tournament.game->describe_setup(game.setup, names));
  }
  account += '\n' + text::indented(describe_fault(entrant.name, fault), "  ");
  const bool can_watch = !view.folder.empty() && entrant.standing_fault() == nullptr;
  if (can_watch)
    account +=
        fmt::format("  watch:     arena replay {} {}\n", text::shell_word(view.folder.string()), game.id);
  const std::string command = replay_command(tournament, game, side);
  if (command.size() > longest_command_shown && can_watch)
    return account + "  That also prints the command that reproduces it.\n";
  return account + "  reproduce: " + command + '\n';
}

}  // namespace

std::string fault_accounts(const StandingsView& view) {
  std::string accounts;
  std::size_t given = 0;
  for (const Standing& standing : view.results.standings) {
    for (const FaultCount& count : standing.faults) {
      if (++given <= accounts_limit) accounts += '\n' + account_of(view, standing.entrant, count);
    }
  }
  if (given > accounts_limit)
    accounts += fmt::format("\n… and {} more, which --format json lists.\n", given - accounts_limit);
  return accounts;
}

}  // namespace arena
