#include "output/report/data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"

namespace arena::page {
namespace {

constexpr std::int64_t opponents_sampled = 20;

// Gives how many answers it added.
int add_answers(const PlanRules& rules, const GameRecord& record, Side side, std::vector<double>& sums) {
  int added = 0;
  for (const Turn& turn : record.turns) {
    const Plan& plan = turn.answer.numbers;
    if (turn.side != side || !rules.why_illegal(plan).empty()) continue;
    sums.resize(std::max(sums.size(), plan.size()));
    std::transform(plan.begin(), plan.end(), sums.begin(), sums.begin(), std::plus());
    ++added;
  }
  return added;
}

Json rounded(double number, int decimals) { return Json::parse(fmt::format("{:.{}f}", number, decimals)); }

Json summary_json(std::vector<double>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  Json quantiles;
  for (const double share : {0.05, 0.25, 0.5, 0.75, 0.95}) {
    const double at = share * static_cast<double>(numbers.size() - 1);
    const auto below = static_cast<std::size_t>(at);
    const double step = numbers[std::min(below + 1, numbers.size() - 1)] - numbers[below];
    quantiles.push_back(rounded(numbers[below] + step * (at - static_cast<double>(below)), 2));
  }
  const double sum = std::accumulate(numbers.begin(), numbers.end(), 0.0);
  return {{"mean", rounded(sum / static_cast<double>(numbers.size()), 2)}, {"quantiles", quantiles}};
}

}  // namespace

bool allows_plans(const Tournament& tournament) { return tournament.rules->plan_rules() != nullptr; }

bool is_duel(const Entrant& one, const Entrant& another) { return one.is_plan() && another.is_plan(); }

std::string anonymous_name(const Entrant& entrant, std::size_t number) {
  return fmt::format("{} {}", entrant.is_plan() ? "Plan" : "Bot", number);
}

std::string duel_letters(const Tournament& tournament, const std::map<std::size_t, std::size_t>& by_row) {
  const PlanRules* rules = tournament.rules->plan_rules();
  if (rules == nullptr || tournament.shard.count > 1) return {};
  std::string letters;
  for (auto later = by_row.begin(); later != by_row.end(); ++later) {
    check_interrupt();
    const Entrant& second = tournament.entrants[later->second];
    for (auto earlier = by_row.begin(); earlier != later; ++earlier) {
      const Entrant& first = tournament.entrants[earlier->second];
      const bool fought = is_duel(first, second) && meet(tournament, first, second);
      letters +=
          fought ? static_cast<char>('0' + static_cast<int>(rules->fight(first.plan, second.plan))) : '.';
    }
  }
  return letters;
}

MeanAnswers mean_answers(const Source& source) {
  const Tournament& tournament = source.tournament;
  MeanAnswers means(tournament.entrants.size());
  const PlanRules* rules = tournament.rules->plan_rules();
  if (rules == nullptr) return means;

  std::vector<std::int64_t> opponents(means.size());
  for (const Standing& standing : source.results.standings)
    opponents[standing.entrant] = standing.tally.games() / tournament.games_per_pairing();
  std::vector<std::int64_t> met(means.size());
  std::vector<double> answers(means.size());
  std::int64_t bytes_read = 0;
  for_each_pairing(source.database, tournament, [&](const PairingResult& result) {
    const std::int64_t id = game_id(tournament, result.pairing.id, 0);
    for (const Side side : {0U, 1U}) {
      const std::size_t bot = result.pairing.entrants[side];
      if (tournament.entrants[bot].is_plan()) continue;
      const bool is_due = met[bot]++ % (opponents[bot] / opponents_sampled + 1) == 0;
      if (answers[bot] > 0 && (!is_due || bytes_read > budget::move_bytes_read)) continue;
      bytes_read += source.games.moves(id, 0).bytes;
      if (const auto game = source.loader.load(id))
        answers[bot] += add_answers(*rules, game->record, side, means[bot]);
    }
  });
  for (std::size_t bot = 0; bot < means.size(); ++bot) {
    for (double& sum : means[bot]) sum /= answers[bot];
  }
  return means;
}

void add_plan(Json& row, const Entrant& entrant, const std::vector<double>& mean_answer) {
  if (entrant.is_plan()) row["plan"] = entrant.plan;
  for (const double number : mean_answer) row["meanAnswer"].push_back(rounded(number, 1));
}

Json spread_json(const Source& source, const MeanAnswers& means) {
  Json places;
  std::size_t counted = 0;
  for (std::size_t place = 0;; ++place) {
    check_interrupt();
    std::vector<double> numbers;
    for (const Standing& standing : source.results.standings) {
      const Plan& plan = source.tournament.entrants[standing.entrant].plan;
      if (place < plan.size()) numbers.push_back(plan[place]);
      if (place < means[standing.entrant].size()) numbers.push_back(means[standing.entrant][place]);
    }
    if (numbers.empty()) break;
    counted = std::max(counted, numbers.size());
    places.push_back(summary_json(numbers));
  }
  return places.empty() ? Json() : Json{{"entrants", counted}, {"places", places}};
}

}  // namespace arena::page
