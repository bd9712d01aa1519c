#include "output/report/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/system/hashing.hpp"
#include "output/report/budgets.hpp"
#include "output/report/json.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena::page {
namespace {

constexpr std::size_t name_bytes = 200;

std::vector<CallTimes> call_times_by_entrant(const Source& source) {
  std::vector<CallTimes> times(source.tournament.entrants.size());
  for_each_pairing(source.database, source.tournament, [&](const PairingResult& result) {
    for (const Side side : {0U, 1U}) {
      auto& [calls, total, slowest] = times[result.pairing.entrants[side]];
      const auto& [more_calls, more_total, its_slowest] = result.call_times[side];
      calls += more_calls;
      total += more_total;
      slowest = std::max(slowest, its_slowest);
    }
  });
  return times;
}

// Equal scores come by name, which would give names away. The nanoseconds of the run's calls are a secret
// that keeps the new order the same from one report to the next.
void shuffle_equals(const Source& source, const std::vector<CallTimes>& times,
                    std::vector<const Standing*>& order) {
  Digest secret;
  for (const CallTimes& time : times) secret.add(static_cast<std::uint64_t>(time.total.count()));
  const std::string salt = secret.hex();
  std::vector<std::uint64_t> lots(times.size());
  for (std::size_t id = 0; id < lots.size(); ++id) {
    const Entrant& entrant = source.tournament.entrants[id];
    if (!entrant.is_plan())
      lots[id] = Digest().add(salt).add(entrant.name).add(entrant.entry->bot.hash).number();
  }
  const auto key = [&](const Standing* standing) {
    return std::tie(standing->rank, source.tournament.entrants[standing->entrant].plan,
                    lots[standing->entrant]);
  };
  std::sort(order.begin(), order.end(), [&](auto* a, auto* b) { return key(a) < key(b); });
}

// Places in `order`. A few challengers and bots are what a run among many plans is about, whatever their
// rank.
std::vector<std::size_t> claim_order(const Tournament& tournament,
                                     const std::vector<const Standing*>& order) {
  std::vector<int> claims;
  claims.reserve(order.size());
  int room_for_challengers = 100;
  int room_for_bots = 25;
  for (const Standing* standing : order) {
    const Entrant& entrant = tournament.entrants[standing->entrant];
    const bool is_favoured =
        entrant.challenger ? room_for_challengers-- > 0 : !entrant.is_plan() && room_for_bots-- > 0;
    claims.push_back(is_favoured ? 1 : 0);
  }
  std::vector<std::size_t> places(order.size());
  std::iota(places.begin(), places.end(), 0);
  std::stable_partition(places.begin(), places.end(), [&](std::size_t place) { return claims[place] == 1; });
  return places;
}

std::string identity_fields(const Source& source, std::size_t id, std::size_t place) {
  const Entrant& entrant = source.tournament.entrants[id];
  if (source.anonymous)
    return fmt::format(R"("name":"{} {}")", entrant.is_plan() ? "Plan" : "Bot", place + 1);
  return fmt::format(R"("id":{},"name":{},"author":{})", id, json_text(entrant.name, name_bytes),
                     json_text(entrant.author, name_bytes));
}

std::string result_fields(const Entrant& entrant, const Standing& standing, const CallTimes& times,
                          const std::vector<double>& mean) {
  std::int64_t faults = 0;
  for (const FaultCount& count : standing.faults) faults += count.games;
  std::string json =
      fmt::format(R"("rank":{},"wins":{},"losses":{},"ties":{},"faults":{})", standing.group_rank,
                  standing.tally.wins, standing.tally.losses, standing.tally.ties, faults);
  if (const auto& rating = standing.rating) {
    json += fmt::format(R"(,"rating":[{},{},{}])", std::lround(rating->elo), std::lround(rating->low),
                        std::lround(rating->high));
  }
  if (times.calls > 0) {
    json += fmt::format(R"(,"times":{{"calls":{},"mean":{},"slowest":{}}})", times.calls,
                        times.total.count() / times.calls, times.slowest.count());
  }
  if (entrant.challenger) json += R"(,"challenger":true)";
  if (entrant.is_plan()) json += R"(,"plan":)" + json_list(entrant.plan);
  std::vector<std::string> numbers;
  numbers.reserve(mean.size());
  for (const double number : mean) numbers.push_back(fmt::format("{:.1f}", number));
  return numbers.empty() ? json : json + R"(,"meanAnswer":)" + json_list(numbers);
}

}  // namespace

Roster make_roster(const Source& source, const MeanAnswers& means) {
  const std::vector<CallTimes> times = call_times_by_entrant(source);
  std::vector<const Standing*> order;
  order.reserve(source.results.standings.size());
  for (const Standing& standing : source.results.standings) order.push_back(&standing);
  if (source.anonymous) shuffle_equals(source, times, order);

  Roster roster{.rows = std::vector(times.size(), Roster::unlisted)};
  std::map<std::size_t, std::string> by_place;
  std::size_t bytes = 0;
  for (const std::size_t place : claim_order(source.tournament, order)) {
    if (by_place.size() == budget::rows || bytes > budget::row_bytes) break;
    const std::size_t id = order[place]->entrant;
    by_place[place] =
        fmt::format("{{{},{}}}", identity_fields(source, id, place),
                    result_fields(source.tournament.entrants[id], *order[place], times[id], means[id]));
    bytes += by_place[place].size();
    roster.by_claim.push_back(id);
  }
  std::vector<std::string> rows;
  for (auto& [place, row] : by_place) {
    roster.rows[order[place]->entrant] = rows.size();
    rows.push_back(std::move(row));
  }
  roster.json = json_list(rows);
  return roster;
}

}  // namespace arena::page
