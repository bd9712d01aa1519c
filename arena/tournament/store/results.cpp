#include "tournament/store/results.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "tournament/pairing.hpp"
#include "tournament/plans.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

// The entrants that take part, by name, so that their ids cannot sway the last digit of a rating.
std::vector<std::size_t> field_by_name(const Tournament& tournament) {
  std::vector<std::size_t> field(tournament.entrants.size());
  std::iota(field.begin(), field.end(), 0);
  std::erase_if(field, [&](std::size_t id) { return tournament.entrants[id].withdrawn; });
  std::sort(field.begin(), field.end(), [&](std::size_t a, std::size_t b) {
    return tournament.entrants[a].name < tournament.entrants[b].name;
  });
  return field;
}

Evidence evidence_of(const Tournament& tournament, const PairingResult& result) {
  const auto& [first, second] = result.tallies;
  const auto games = static_cast<double>(result.evidence);
  const double scale = games / static_cast<double>(tournament.games_per_pairing());
  return {static_cast<std::uint32_t>(result.pairing.entrants[0]),
          static_cast<std::uint32_t>(result.pairing.entrants[1]), first.score() * scale, games,
          static_cast<double>(first.losses - second.wins) * scale};
}

bool links_all(const std::vector<Evidence>& evidence, std::size_t field) {
  boost::disjoint_sets_with_storage<> groups(field);
  std::size_t count = field;
  for (const Evidence& pair : evidence) {
    const std::size_t one = groups.find_set(std::size_t{pair.first});
    const std::size_t another = groups.find_set(std::size_t{pair.second});
    if (one == another) continue;
    groups.link(one, another);
    --count;
  }
  return count <= 1;
}

// `evidence` is that of the stored pairings, with the entrants' ids. False if it cannot compare them all.
bool add_ratings(const Tournament& tournament, std::vector<Evidence> evidence, std::vector<Standing>& by_id) {
  const std::vector<std::size_t> field = field_by_name(tournament);
  std::vector<std::uint32_t> places(by_id.size());
  for (std::uint32_t place = 0; place < field.size(); ++place) places[field[place]] = place;
  for (Evidence& pair : evidence) pair.first = places[pair.first], pair.second = places[pair.second];
  for (std::uint32_t second = 0; second < field.size(); ++second) {
    for (std::uint32_t first = 0; first < second; ++first) {
      const auto result =
          result_of_plans(tournament, tournament.entrants[field[first]], tournament.entrants[field[second]]);
      if (!result) continue;
      Tally tally;
      tally.count(*result, 0);
      evidence.push_back({first, second, tally.score(), 1});
    }
  }
  // A ladder has nothing else to rank by.
  if (tournament.format != ladder_format && !links_all(evidence, field.size())) return false;
  const std::vector<Rating> ratings = rate(field.size(), evidence);
  for (std::size_t place = 0; place < field.size(); ++place) by_id[field[place]].rating = ratings[place];
  return true;
}

void add_faults(const Database& database, std::vector<Standing>& by_id) {
  Statement row = database.prepare(
      "SELECT entrant, kind, count(*), min(game) FROM faults CROSS JOIN counted_pairings ON id = pairing "
      "GROUP BY entrant, kind");
  while (row.next()) {
    const auto entrant = static_cast<std::size_t>(row.integer(0));
    const auto kind = fault_kind_named(row.text(1));
    if (entrant >= by_id.size() || !kind) database.fail_as_damaged("a fault cannot be read");
    by_id[entrant].faults.push_back({*kind, row.integer(2), row.integer(3)});
  }
}

using Merit = std::pair<std::int64_t, std::int64_t>;

// Gives the ranks of merits that come best first.
struct Ranking {
  std::int64_t count = 0, rank = 0;
  std::optional<Merit> last{};

  std::int64_t next(const Merit& merit) {
    ++count;
    if (std::exchange(last, merit) != merit) rank = count;
    return rank;
  }
};

// Among equals, bots come by name, then plans by their numbers.
std::vector<Standing> ranked(const Tournament& tournament, const Course& course,
                             std::vector<Standing> by_id) {
  struct Key {
    Merit merit;
    std::size_t id;
  };
  std::vector<Key> order;
  order.reserve(by_id.size());
  for (Standing& standing : by_id) {
    standing.placing = tournament.keeps_pairings() ? Placing{standing.tally.half_points()}
                                                   : course.placings[standing.entrant];
    if (tournament.format == ladder_format && standing.rating)
      standing.placing = {std::llround(standing.rating->elo * 1000)};
    standing.half_points =
        standing.tally.half_points() + standing.placing.byes * tournament.games_per_pairing();
    if (!tournament.entrants[standing.entrant].withdrawn)
      order.push_back({{standing.placing.merit, standing.placing.tie_break}, standing.entrant});
  }
  std::sort(order.begin(), order.end(), [&](const Key& a, const Key& b) {
    if (a.merit != b.merit) return a.merit > b.merit;
    const Entrant& one = tournament.entrants[a.id];
    const Entrant& another = tournament.entrants[b.id];
    return std::tie(one.plan, one.name) < std::tie(another.plan, another.name);
  });
  std::vector<Standing> standings;
  standings.reserve(order.size());
  Ranking overall;
  std::array<Ranking, 2> groups;
  for (const Key& key : order) {
    Standing& standing = standings.emplace_back(std::move(by_id[key.id]));
    if (tournament.entrants[key.id].is_benchmark) continue;
    standing.rank = overall.next(key.merit);
    standing.group_rank = groups[tournament.entrants[key.id].challenger ? 1 : 0].next(key.merit);
  }
  return standings;
}

}  // namespace

Results compute_results(const Database& database, const Tournament& tournament, int jobs) {
  Results results = final_results(database, tournament, war_of_plans(tournament, jobs), true);
  results.pairings_unplayed = load_schedule(database, tournament).count_remaining();
  return results;
}

Results final_results(const Database& database, const Tournament& tournament, const std::vector<Tally>& war,
                      bool with_ratings) {
  const auto field =
      static_cast<std::size_t>(std::ranges::count(tournament.entrants, false, &Entrant::withdrawn));
  const bool rated = with_ratings && tournament.shard.count == 1 && tournament.format != knockout_format &&
                     field <= rating_field_limit;
  Results results{.protections = load_protections(database)};
  std::vector<Standing> by_id;
  by_id.reserve(tournament.entrants.size());
  for (const Tally& tally : war) by_id.push_back({.entrant = by_id.size(), .tally = tally});
  std::vector<Evidence> evidence;
  for_each_pairing(database, tournament, [&](const PairingResult& result) {
    for (const Side side : {0U, 1U}) by_id[result.pairing.entrants[side]].tally += result.tallies[side];
    if (rated) evidence.push_back(evidence_of(tournament, result));
  });
  add_faults(database, by_id);
  if (rated) results.has_groups_apart = !add_ratings(tournament, std::move(evidence), by_id);
  if (tournament.is_in_rounds())
    results.course = tournament.format->course(tournament, load_scores(database));
  results.standings = ranked(tournament, results.course, std::move(by_id));
  for (const Standing& standing : results.standings) results.games += standing.tally.games();
  results.games /= 2;
  return results;
}

}  // namespace arena
