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

// Each two at the table are compared. A game gives a side several comparisons, but only one score, so they
// weigh less.
void add_evidence(const Tournament& tournament, const PairingResult& result, std::vector<Evidence>& all) {
  const double games = 2 * static_cast<double>(result.evidence) / static_cast<double>(result.sides.size());
  const double scale = games / static_cast<double>(2 * tournament.games_per_pairing());
  const Company& ids = result.pairing.entrants;
  for (Side second = 1; second < ids.size(); ++second) {
    for (Side first = 0; first < second; ++first) {
      if (ids[first] == ids[second]) continue;
      const std::int64_t won = result.sides[first].half_points_against[second];
      const std::int64_t unearned =
          2 * tournament.games_per_pairing() - won - result.sides[second].half_points_against[first];
      all.push_back({static_cast<std::uint32_t>(ids[first]), static_cast<std::uint32_t>(ids[second]),
                     static_cast<double>(won) * scale, games, static_cast<double>(unearned) * scale});
    }
  }
}

// One entrant's.
struct PointsSeen {
  Sample by_game, by_table;
  double different_games = 0;

  void add(const Sample& points, std::int64_t evidence) {
    by_game += points;
    by_table.add(points.mean());
    different_games += static_cast<double>(evidence);
  }

  // Where the company is drawn, more games at the same tables would not even it out.
  MeanPoints mean(bool has_drawn_company) const {
    return {by_game.mean(),
            has_drawn_company ? by_table.interval(by_table.count) : by_game.interval(different_games)};
  }
};

// Where entrants may have played unequally many games.
std::int64_t merit_of_mean(const Tournament& tournament, const Standing& standing) {
  if (standing.tally.games() == 0) return -INT64_MAX;
  return std::llround(
      1e6 * (tournament.rank_by == RankBy::points ? standing.points.value().mean : standing.share()));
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
    if (!tournament.is_duel_by_wins()) standing.placing = {merit_of_mean(tournament, standing)};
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
                     field <= rating_field_limit && tournament.sides() > 1;
  Results results{.protections = load_protections(database)};
  std::vector<Standing> by_id;
  by_id.reserve(tournament.entrants.size());
  for (const Tally& tally : war) by_id.push_back({.entrant = by_id.size(), .tally = tally});
  std::vector<Evidence> evidence;
  std::map<std::size_t, PointsSeen> points;
  for_each_pairing(database, tournament, [&](const PairingResult& result) {
    for (Side side = 0; const std::size_t id : result.pairing.entrants) {
      const SideResult& one = result.sides[side++];
      by_id[id].tally += one.tally;
      if (tournament.rank_by == RankBy::points) points[id].add(one.points, result.evidence);
    }
    if (rated) add_evidence(tournament, result, evidence);
  });
  for (const auto& [id, seen] : points)
    by_id[id].points = seen.mean(tournament.has_drawn_tables() && field > tournament.sides());
  add_faults(database, by_id);
  if (rated) results.has_groups_apart = !add_ratings(tournament, std::move(evidence), by_id);
  if (tournament.is_in_rounds())
    results.course = tournament.format->course(tournament, load_scores(database));
  results.standings = ranked(tournament, results.course, std::move(by_id));
  for (const Standing& standing : results.standings) results.games += standing.tally.games();
  results.games /= static_cast<std::int64_t>(tournament.sides());
  return results;
}

}  // namespace arena
