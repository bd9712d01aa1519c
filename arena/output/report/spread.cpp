#include "output/report/spread.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"
#include "output/report/json.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena::page {
namespace {

constexpr std::int64_t opponents_sampled = 20;

// Gives how many answers it added.
int add_answers(const PlanRules& rules, const GameRecord& record, Side side, std::vector<double>& sums) {
  int added = 0;
  for (const Turn& turn : record.turns) {
    const Plan& plan = turn.answer.numbers;
    if (turn.side != side || !rules.objection(plan).empty()) continue;
    sums.resize(std::max(sums.size(), plan.size()));
    std::transform(plan.begin(), plan.end(), sums.begin(), sums.begin(), std::plus());
    ++added;
  }
  return added;
}

std::string summary_json(std::vector<double>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  const auto quantile = [&](double share) {
    const double at = share * static_cast<double>(numbers.size() - 1);
    const auto below = static_cast<std::size_t>(at);
    const double step = numbers[std::min(below + 1, numbers.size() - 1)] - numbers[below];
    return numbers[below] + step * (at - static_cast<double>(below));
  };
  return fmt::format(
      R"({{"mean":{:.2f},"quantiles":[{:.2f},{:.2f},{:.2f},{:.2f},{:.2f}]}})",
      std::accumulate(numbers.begin(), numbers.end(), 0.0) / static_cast<double>(numbers.size()),
      quantile(0.05), quantile(0.25), quantile(0.5), quantile(0.75), quantile(0.95));
}

}  // namespace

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
  Statement length = source.database.prepare("SELECT length(moves) FROM games WHERE id = ?");
  for_each_pairing(source.database, tournament, [&](const PairingResult& result) {
    const std::int64_t id = game_id(tournament, result.pairing.id, 0);
    for (const Side side : {0U, 1U}) {
      const std::size_t bot = result.pairing.entrants[side];
      if (tournament.entrants[bot].is_plan()) continue;
      const bool is_due = met[bot]++ % (opponents[bot] / opponents_sampled + 1) == 0;
      if (answers[bot] > 0 && (!is_due || bytes_read > budget::move_bytes_read)) continue;
      if (length.with(id).next()) bytes_read += length.integer(0);
      if (const auto game = load_game(source.database, tournament, id))
        answers[bot] += add_answers(*rules, game->record, side, means[bot]);
    }
  });
  for (std::size_t bot = 0; bot < means.size(); ++bot) {
    for (double& sum : means[bot]) sum /= answers[bot];
  }
  return means;
}

std::string spread_json(const Source& source, const MeanAnswers& means) {
  std::vector<std::string> places;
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
  return places.empty() ? "null"
                        : fmt::format(R"({{"entrants":{},"places":{}}})", counted, json_list(places));
}

}  // namespace arena::page
