#include "output/report/sides.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/report/budgets.hpp"
#include "output/standings/standings.hpp"
#include "tournament/entrant_list.hpp"

namespace arena::page {
namespace {

constexpr std::size_t name_bytes = 200;

std::vector<CallTimes> call_times_by_entrant(const Source& source) {
  std::vector<CallTimes> times(source.tournament.entrants.size());
  source.for_each_pairing([&](const PairingResult& result) {
    for (Side side = 0; const std::size_t id : result.pairing.entrants)
      times[id] += result.sides[side++].call_times;
  });
  return times;
}

// Equal scores come by name, which would give names away. The nanoseconds of the run's calls are a secret
// that keeps the new order the same from one report to the next.
std::vector<std::uint64_t> secret_lots(const Source& source, const std::vector<CallTimes>& times) {
  Digest secret;
  for (const CallTimes& time : times) secret.add(static_cast<std::uint64_t>(time.total.count()));
  const std::string salt = secret.hex();
  std::vector<std::uint64_t> lots(times.size());
  for (std::size_t id = 0; id < lots.size(); ++id) {
    const Entrant& entrant = source.tournament.entrants[id];
    lots[id] = entrant.entry ? Digest().add(salt).add(entrant.name).add(entrant.entry->bot.hash).number()
                             : Digest().add(text::joined(entrant.plan)).number();
  }
  return lots;
}

void shuffle_equals(const Source& source, const std::vector<std::uint64_t>& lots,
                    std::vector<const Standing*>& order) {
  const auto key = [&](const Standing* standing) {
    return std::tuple<std::int64_t, std::int64_t, const Plan&, std::uint64_t>(
        -standing->placing.merit, -standing->placing.tie_break,
        source.tournament.entrants[standing->entrant].plan, lots[standing->entrant]);
  };
  std::sort(order.begin(), order.end(), [&](auto* a, auto* b) { return key(a) < key(b); });
}

// Places in `order`. A few challengers and bots are what a run among many plans is about, whatever their
// rank.
std::vector<std::size_t> claim_order(const Tournament& tournament,
                                     const std::vector<const Standing*>& order) {
  std::vector<std::size_t> favoured;
  std::vector<std::size_t> others;
  int room_for_challengers = 100;
  int room_for_bots = 25;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const Entrant& entrant = tournament.entrants[order[place]->entrant];
    const bool is_favoured =
        entrant.challenger ? room_for_challengers-- > 0 : entrant.entry && room_for_bots-- > 0;
    (is_favoured ? favoured : others).push_back(place);
  }
  favoured.insert(favoured.end(), others.begin(), others.end());
  return favoured;
}

Json row_json(const Source& source, const Standing& standing, std::size_t number, const CallTimes& times) {
  const Entrant& entrant = source.tournament.entrants[standing.entrant];
  Json row{{"name", source.anonymous && !entrant.is_benchmark ? anonymous_name(entrant, number)
                                                              : excerpt(entrant.name, name_bytes)},
           {"rank", entrant.is_benchmark ? Json() : Json(standing.group_rank)},
           {"wins", standing.tally.wins},
           {"losses", standing.tally.losses},
           {"ties", standing.tally.ties},
           {"faults", standing.faulty_games()}};
  if (!source.anonymous) {
    row["id"] = standing.entrant;
    row["author"] = excerpt(entrant.author, name_bytes);
    if (!source.bot_of(standing.entrant).empty())
      row["bot"] = excerpt(text::shell_word(source.bot_of(standing.entrant)), 4 * kibibyte);
    if (entrant.seeding > 0) row["seeding"] = entrant.seeding;
  }
  if (const auto& rating = standing.rating; rating && !source.tournament.ends_when_decided)
    row["rating"] = {std::lround(rating->elo), std::lround(rating->low), std::lround(rating->high)};
  for (const std::optional<double> figure : points_figures(source.tournament, standing)) {
    if (figure) row["points"].push_back(*figure);
  }
  if (times.calls > 0) {
    row["times"] = {{"calls", times.calls},
                    {"mean", times.total.count() / times.calls},
                    {"slowest", times.slowest.count()},
                    {"limit", source.tournament.limits_of(standing.entrant).longest_move().count()}};
  }
  if (source.tournament.format == swiss_format) {
    row["byePoints"] = standing.score() - standing.tally.score();
    row["byes"] = standing.placing.byes;
    row["tieBreak"] = static_cast<double>(standing.placing.tie_break) / 2;
  }
  if (source.tournament.format == knockout_format) row["roundsWon"] = standing.placing.merit;
  if (entrant.challenger) row["challenger"] = true;
  return row;
}

}  // namespace

Roster make_roster(const Source& source, const MeanAnswers& means) {
  const std::vector<CallTimes> times = call_times_by_entrant(source);
  std::vector<const Standing*> order;
  order.reserve(source.results.standings.size());
  for (const Standing& standing : source.results.standings) order.push_back(&standing);
  std::vector<std::size_t> numbers(order.size());  // in anonymous names, by place
  std::iota(numbers.begin(), numbers.end(), 1);
  if (source.anonymous) {
    const std::vector<std::uint64_t> lots = secret_lots(source, times);
    shuffle_equals(source, lots, order);
    // Or the names would tell who is going to win.
    if (source.tournament.format == knockout_format)
      std::ranges::stable_sort(numbers, {},
                               [&](std::size_t number) { return lots[order[number - 1]->entrant]; });
  }

  Roster roster{.rows = std::vector(times.size(), Roster::unlisted)};
  std::map<std::size_t, Json> by_place;
  std::size_t bytes = 0;
  for (const std::size_t place : claim_order(source.tournament, order)) {
    if (by_place.size() == budget::rows || bytes > budget::row_bytes) break;
    const std::size_t id = order[place]->entrant;
    Json& row = by_place[place] = row_json(source, *order[place], numbers[place], times[id]);
    add_plan(row, source.tournament.entrants[id], means[id]);
    bytes += embedded(row).size();
    roster.by_claim.push_back(id);
  }
  // An address needs a name that no other has, even once it is cut.
  std::unordered_set<std::string> names;
  for (auto& [place, row] : by_place) {
    row["name"] = claim_name(row["name"], names);
    roster.rows[order[place]->entrant] = roster.json.size();
    roster.json.push_back(std::move(row));
  }
  return roster;
}

}  // namespace arena::page
