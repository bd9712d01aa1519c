#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/standings/standings.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

std::string comparison_sentence(const StandingsView& view) {
  const Comparison& comparison = *view.comparison;
  const double p = comparison.p_value.value();
  const std::string chance = p < 0.001 ? "p < 0.001" : fmt::format("p = {:.3f}", p);
  const std::string basis =
      fmt::format("{}, from {}", chance, text::counted(comparison.evidence, "distinct game"));
  if (!comparison.leader)
    return fmt::format("The two are level, so there is no significant difference ({}).\n", basis);
  return fmt::format("{} is ahead, {} ({}).\n",
                     text::printable(view.tournament.entrants[*comparison.leader].name),
                     comparison.is_significant() ? "and the difference is significant"
                                                 : "but the difference is not significant",
                     basis);
}

std::string decision_account(const StandingsView& view, const MatchDecision& decision) {
  const std::string games = text::counted(view.results.games, "game");
  const std::string margin = fmt::format("{:g}%", 100 * decision.margin);
  if (decision.better == Better::undecided)
    return fmt::format(
        "Undecided after {}, which is the cap. Raise --repeat{}.\n", games,
        view.tournament.repeat < 2 ||
                view.results.games < static_cast<std::int64_t>(SequentialTest::fewest_games)
            ? fmt::format(": a decision takes two sets and {} games", SequentialTest::fewest_games)
            : ", or --margin");
  const std::string better =
      text::printable(view.tournament.entrants[decision.better == Better::first ? 0 : 1].name);
  const std::string outcome = decision.better == Better::equal ? "the two are equal" : better + " is better";
  if (decision.is_exact) {
    return fmt::format(
        "Decided after {}: {}.\nEvery repeat was the same, move for move, so more would add nothing.\n",
        games, outcome);
  }
  return fmt::format(
      "Decided after {}: {}{}.\nAt most 1 time in 20, this calls equal bots different, or misses a share {} "
      "off half.\n",
      games, outcome, decision.better == Better::equal ? ", to within " + margin + " of the points" : "",
      margin);
}

}  // namespace

Comparison compare_two(const Database& database, const Tournament& tournament) {
  Comparison comparison;
  for_each_pairing(database, tournament, [&](const PairingResult& result) {
    const double weight =
        static_cast<double>(result.evidence) / static_cast<double>(tournament.games_per_pairing());
    const auto& [first, second] = result.tallies;
    comparison.evidence = result.evidence;
    if (!tournament.ends_when_decided)
      comparison.p_value =
          p_value(static_cast<double>(first.wins) * weight, static_cast<double>(second.wins) * weight);
    if (first.wins != second.wins)
      comparison.leader = result.pairing.entrants[first.wins > second.wins ? 0 : 1];
  });
  return comparison;
}

std::string comparison_account(const StandingsView& view) {
  const Comparison& comparison = *view.comparison;
  if (comparison.decision) return decision_account(view, *comparison.decision);
  const std::string games = text::grouped(view.results.games);
  if (comparison.evidence == view.results.games) return comparison_sentence(view);
  if (comparison.evidence > 1) {
    return comparison_sentence(view) +
           fmt::format("Repeats that were all the same, move for move, count once: {} games as {}.\n", games,
                       text::grouped(comparison.evidence));
  }
  return fmt::format(
      "All {} games were the same, move for move, and {} won.\nThey count as one game, which is too few to "
      "test for significance.\n",
      games,
      comparison.leader ? text::printable(view.tournament.entrants[*comparison.leader].name) : "neither");
}

std::string times_account(const StandingsView& view) {
  std::string account;
  for_each_pairing(view.database, view.tournament, [&](const PairingResult& result) {
    for (const Side side : {0U, 1U}) {
      const CallTimes& times = result.call_times[side];
      if (times.calls == 0) continue;
      account += fmt::format("Time used by {}: {} a game, and {} for its slowest move.\n",
                             text::printable(names_of(view.tournament, result.pairing)[side]),
                             text::rough_duration(times.total / result.tallies[side].games()),
                             text::rough_duration(times.slowest));
    }
  });
  return account;
}

}  // namespace arena
