#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/standings/standings.hpp"
#include "tournament/run/match_trials.hpp"
#include "tournament/store/queries.hpp"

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
        view.tournament.is_duel_by_wins() &&
                (view.tournament.repeat < 2 ||
                 view.results.games < static_cast<std::int64_t>(SequentialTest::fewest_games))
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
      "Decided after {}: {}{}.\nAt most 1 time in 20, this calls equal bots different, or misses {}.\n",
      games, outcome, decision.better == Better::equal ? ", to within " + margin + " of the points" : "",
      view.tournament.is_duel_by_wins() ? "a share " + margin + " off half" : "a lead of " + margin);
}

// Of the first entrant, by trial.
Sample leads_in(const Database& database, const Tournament& match,
                const std::vector<PairingResult>& pairings) {
  GameSummaries games(database, match);
  MatchTrials trials(match);
  Sample leads;
  for (std::int64_t index = 0; index < match.games_per_pairing(); ++index) {
    for (const PairingResult& result : pairings) {
      const auto means =
          trials.add(result.pairing, games.endings(game_id(match, result.pairing.id, index), 1)[0]);
      if (means) leads.add((*means)[0] - (*means)[1]);
    }
  }
  return leads;
}

}  // namespace

Comparison compare_two(const Database& database, const Tournament& tournament) {
  std::vector<PairingResult> pairings;
  for_each_pairing(database, tournament, [&](const PairingResult& result) { pairings.push_back(result); });
  Comparison comparison;
  for (const PairingResult& result : pairings) comparison.evidence += result.evidence;
  const double weight = static_cast<double>(comparison.evidence) /
                        static_cast<double>(tournament.games_per_pairing() * std::ssize(pairings));
  double lead = 0;  // of the first entrant
  if (tournament.is_duel_by_wins()) {
    std::array<double, 2> wins{};
    for (Side side = 0; const std::size_t id : pairings.at(0).pairing.entrants)
      wins.at(id) = static_cast<double>(pairings[0].sides[side++].tally.wins);
    lead = wins[0] - wins[1];
    comparison.p_value = p_value(wins[0] * weight, wins[1] * weight);
  } else {
    const Sample leads = leads_in(database, tournament, pairings);
    lead = leads.sum;
    comparison.p_value = leads.p_value(leads.count * weight);
  }
  if (tournament.ends_when_decided) comparison.p_value.reset();
  if (lead != 0) comparison.leader = lead > 0 ? 0 : 1;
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
  std::map<std::string, SideResult> by_name;
  for_each_pairing(view.database, view.tournament, [&](const PairingResult& result) {
    for (Side side = 0; const std::string& name : names_of(view.tournament, result.pairing)) {
      by_name[name].tally += result.sides[side].tally;
      by_name[name].call_times += result.sides[side++].call_times;
    }
  });
  std::string account;
  for (const auto& [name, all] : by_name) {
    if (all.call_times.calls == 0) continue;
    account +=
        fmt::format("Time used by {}: {} a game, and {} for its slowest move.\n", text::printable(name),
                    text::rough_duration(all.call_times.total / all.tally.games()),
                    text::rough_duration(all.call_times.slowest));
  }
  return account;
}

}  // namespace arena
