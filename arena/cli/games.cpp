#include <fmt/core.h>
#include <functional>

#include "base/system/errors.hpp"
#include "base/system/spool.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "league/folder.hpp"
#include "output/replay/game_list.hpp"
#include "tournament/store/queries.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::cli {
namespace {

// By its name, or else by its author's.
std::optional<std::size_t> read_entrant(const Arguments& arguments, const std::string& flag,
                                        const Tournament& tournament) {
  if (!arguments.has(flag)) return std::nullopt;
  const std::string wanted = text::composed(arguments.text(flag));
  std::vector<std::string> names;
  std::vector<std::size_t> by_author;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    const Entrant& entrant = tournament.entrants[id];
    if (entrant.withdrawn) continue;
    if (entrant.name == wanted) return id;
    if (entrant.author == wanted || (entrant.entry && entrant.entry->source == wanted))
      by_author.push_back(id);
    if (names.size() < 10'000) names.push_back(entrant.name);
  }
  if (by_author.size() == 1) return by_author[0];
  if (!by_author.empty()) {
    throw InputError(fmt::format("{}: {} fits {} entrants; name one, such as {}", flag,
                                 text::in_quotes(wanted), by_author.size(),
                                 text::in_quotes(tournament.entrants[by_author[0]].name)));
  }
  throw InputError(fmt::format("{}: no entrant is named {}; {}", flag, text::in_quotes(wanted),
                               text::suggestion(wanted, names)));
}

void write_games(const Arguments& arguments, const fs::path& folder, const Output& output) {
  const Database database = league::open_run_or_edition(folder, false);
  hold_snapshot(database);
  const Tournament tournament = load_tournament(database);
  print_games(database, tournament, folder,
              {read_entrant(arguments, "--bot", tournament), read_entrant(arguments, "--against", tournament),
               arguments.has("--lost"), arguments.has("--faults"), arguments.has("--mistakes")},
              output);
}

int list_games(const Arguments& arguments) {
  Output output = console::output(read_format(arguments));
  read_game_option(arguments);
  const fs::path folder = league::latest_run(arguments.value("DIR")->path());
  // A league's next edition waits for readers of its record, and a pager may be left open all night.
  std::optional<Spool> spool;
  if (league::is_edition(folder)) output.write = std::bind_front(&Spool::add, &spool.emplace());
  write_games(arguments, folder, output);
  if (spool) spool->pour(console::print);
  return 0;
}

}  // namespace

Command games_command() {
  return {"games",
          "List a run's games, each with the token that plays it again",
          {"arena games runs/class --bot ada --lost", "arena games runs/class --faults --format csv"},
          {{"DIR", "", "A run's or a league's folder", Option::Need::required},
           {"--bot", "NAME", "Only this entrant's games, told from its side"},
           {"--against", "NAME", "Only games against this entrant"},
           {"--lost", "", "Only games that it lost"},
           {"--faults", "", "Only games in which it faulted"},
           {"--mistakes", "", "Only games in which a solver finds that it made a mistake"},
           stored_game_option,
           format_option},
          list_games};
}

}  // namespace arena::cli
