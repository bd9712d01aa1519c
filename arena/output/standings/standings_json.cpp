// The JSON is printed as it is made, since a field may have a million rows.
#include <fmt/format.h>

#include <iterator>

#include "base/system/interrupt.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "output/standings/standings.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

class Printer {
 public:
  template <class... Values>
  void operator()(fmt::format_string<Values...> pattern, Values&&... values) {
    fmt::format_to(std::back_inserter(buffer_), pattern, std::forward<Values>(values)...);
    if (buffer_.size() > 64 * kibibyte) flush();
  }
  void flush() {
    check_interrupt();
    console::print({buffer_.data(), buffer_.size()});
    buffer_.clear();
  }

 private:
  fmt::memory_buffer buffer_;
};

void print_standing_json(Printer& print, const Standing& standing, const Entrant& entrant, bool gauntlet) {
  const Tally& tally = standing.tally;
  print(
      R"({{"rank": {}, "name": {}, "author": {}, "wins": {}, "losses": {}, "ties": {}, "score": {}.{}, "record": "{}", "faults": {{)",
      standing.rank, text::json_string(entrant.name), text::json_string(entrant.author), tally.wins,
      tally.losses, tally.ties, tally.half_points() / 2, tally.ties % 2 * 5, tally.record());
  for (const FaultCount& count : standing.faults) {
    print(R"({}"{}": {})", &count == standing.faults.data() ? "" : ", ", name_of(count.kind), count.games);
  }
  print("}}");
  if (gauntlet) {
    print(R"(, "challenger": {}, "games": {}, "share": {:.4f})", entrant.challenger, tally.games(),
          standing.share());
  }
  if (entrant.is_plan()) print(R"(, "allocations": [{}])", fmt::join(entrant.plan, ", "));
  if (const auto& rating = standing.rating) {
    print(R"(, "rating": {:.1f}, "rating_low": {:.1f}, "rating_high": {:.1f})", tenths(rating->elo),
          tenths(rating->low), tenths(rating->high));
  }
  print("}}");
}

void print_fault_examples(Printer& print, const StandingsView& view) {
  const char* separator = "\n  ";
  for (const Standing& standing : view.results.standings) {
    for (const FaultCount& count : standing.faults) {
      const std::optional<StoredGame> game = load_game(view.database, view.tournament, count.first_game);
      const Side side = game && game->pairing.entrants[0] == standing.entrant ? 0 : 1;
      if (!game || !game->record.faults[side]) view.database.fail_as_damaged("a fault has no game");
      const Fault& fault = *game->record.faults[side];
      const Names names = names_of(view.tournament, game->pairing);
      print(
          R"({}{{"name": {}, "kind": "{}", "game_id": {}, "opponent": {}, "cause": {}, "call": {}, "output": {}, "case": "{}"}})",
          std::exchange(separator, ",\n  "), text::json_string(names[side]), name_of(fault.kind), game->id,
          text::json_string(names[other(side)]), text::json_string(fault.cause),
          text::json_string(fault.call), text::json_string(fault.output),
          to_token(case_of(view.tournament, *game, side)));
    }
  }
}

}  // namespace

void print_standings_json(const StandingsView& view) {
  const Tournament& tournament = view.tournament;
  Printer print;
  print(R"({{"schema": 1, "game": "{}", "seed": {}, "games": {},)"
        "\n"
        R"( "protections": {},)"
        "\n",
        tournament.game->name(), tournament.seed, view.results.games, view.results.protections.json());
  if (tournament.shard.count > 1)
    print(R"( "shard": {{"index": {}, "count": {}}},)"
          "\n",
          tournament.shard.index, tournament.shard.count);
  if (const auto& comparison = view.comparison) {
    print(R"( "comparison": {{"leader": {}, "significant": {}, "p_value": {:.4g}, "distinct_games": {}}},)"
          "\n",
          comparison->leader ? text::json_string(tournament.entrants[*comparison->leader].name) : "null",
          comparison->is_significant(), comparison->p_value, comparison->evidence);
  }
  print(R"( "standings": [)");
  const char* separator = "\n  ";
  for (const Standing& standing : view.results.standings) {
    print("{}", std::exchange(separator, ",\n  "));
    print_standing_json(print, standing, tournament.entrants[standing.entrant], tournament.is_gauntlet());
  }
  print("],\n \"fault_examples\": [");
  print_fault_examples(print, view);
  print("],\n \"rejected\": [");
  separator = "\n  ";
  for (const RejectedRow& row : tournament.rejected) {
    print(R"({}{{"file": {}, "line": {}, "reason": {}}})", std::exchange(separator, ",\n  "),
          text::json_string(row.file), row.line, text::json_string(row.reason));
  }
  print("]}}\n");
  print.flush();
}

}  // namespace arena
