#include "grading/store/class_games.hpp"

#include <cmath>
#include <numeric>

#include "tournament/store/queries.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_writer.hpp"

namespace arena {
namespace {

std::uint64_t with_text(std::uint64_t hash, const std::string& text) {
  return Random(hash + std::hash<std::string>()(text))();
}

}  // namespace

void ClassGames::add(const Database& run, const Tournament& tournament) {
  const std::int64_t earlier_sets = std::exchange(sets, sets + tournament.repeat);
  for (const Entrant& entrant : tournament.entrants) {
    if (!entrant.withdrawn) by_id[entrant.name].points.resize(static_cast<std::size_t>(sets));
  }
  std::vector<std::uint64_t> openings;
  openings.reserve(static_cast<std::size_t>(tournament.games_per_pairing()));
  for (std::int64_t index = 0; index < tournament.games_per_pairing(); ++index)
    openings.push_back(EvidenceCounter::hash_of(tournament.compared_setup(index)));
  rank_by_ = tournament.rank_by;
  GameSummaries games(run, tournament);
  Statement moves = run.prepare("SELECT result || moves FROM games WHERE id BETWEEN ? AND ? ORDER BY id");
  for_each_pairing(run, tournament, [&](const PairingResult& played) {
    are_predictable = are_predictable && played.was_predictable;
    const Names names = names_of(tournament, played.pairing);
    const std::uint64_t company = std::accumulate(names.begin(), names.end(), std::uint64_t{0}, with_text);
    const std::int64_t first = game_id(tournament, played.pairing.id, 0);
    moves.with(first, first + tournament.games_per_pairing() - 1);
    for (std::size_t index = 0;
         const GameRecord& ending : games.endings(first, tournament.games_per_pairing())) {
      const std::size_t set = index / tournament.rules->setup_count();
      const bool is_first_set = earlier_sets == 0 && set == 0;
      const bool is_new =
          seen_.insert(with_text(company + openings[index++], moves.next() ? moves.text(0) : "")).second;
      has_variation = has_variation || (is_new && !is_first_set);
      for (Side side = 0; side < names.size(); ++side) {
        OfBot& bot = by_id.at(names[side]);
        bot.all += ending.tally(side);
        if (is_first_set) bot.first_set += ending.tally(side);
        bot.scores.add(ending.merit(side));
        bot.different += is_new ? 1 : 0;
        bot.points[static_cast<std::size_t>(earlier_sets) + set] += ending.merit(side);
      }
    }
  });
}

double ClassGames::step() const {
  if (rank_by_ == RankBy::wins) return 1;
  std::vector<double> variances;
  variances.reserve(by_id.size());
  for (const auto& [id, bot] : by_id)
    variances.push_back(bot.scores.count > 0 ? bot.scores.deviations() / bot.scores.count : 0);
  std::ranges::sort(variances);
  return 2 * std::sqrt(variances.at(variances.size() / 2));
}

// By name, as each run has ids of its own.
std::int64_t take_pairings(const std::vector<fs::path>& others, Wanted wanted, const Database& run,
                           const Tournament& tournament) {
  // The same entrants may share several drawn tables, whose numbers do not depend on the ids.
  const auto key_of = [](const Tournament& in, const Pairing& pairing) {
    return std::pair(names_of(in, pairing), in.has_drawn_tables() ? pairing.id : 0);
  };
  std::map<std::pair<Names, std::int64_t>, Pairing> lacking;
  for (Schedule schedule = load_schedule(run, tournament); const auto pairing = schedule.next();)
    lacking.emplace(key_of(tournament, *pairing), *pairing);
  for (const fs::path& folder : others) {
    if (lacking.empty() || !holds_run(folder)) continue;
    const Database other = open_run(folder, false);
    const Tournament theirs = load_tournament(other);
    if (wanted == Wanted::same_settings && !setting_difference(theirs, tournament).empty()) continue;
    GameLoader games(other, theirs);
    RunWriter writer(run, tournament);
    for_each_pairing(other, theirs, [&](PairingResult played) {
      const auto found = lacking.find(key_of(theirs, played.pairing));
      if (found == lacking.end() || (wanted == Wanted::predictable && !played.was_predictable)) return;
      const Pairing pairing = found->second;
      const auto is_unchanged = [&](std::size_t then, std::size_t now) {
        return plays_the_same(theirs.entrants[then], tournament.entrants[now]);
      };
      if (!std::ranges::equal(played.pairing.entrants, pairing.entrants, is_unchanged)) return;
      RunWriter::Draft draft(writer, pairing);
      for (std::int64_t index = 0; index < tournament.games_per_pairing(); ++index) {
        std::optional<StoredGame> game = games.load(game_id(theirs, played.pairing.id, index));
        if (!game) other.fail_as_damaged("a game is missing");
        draft.add(index, game->record);
        for (Side side = 0; side < played.sides.size(); ++side)
          std::ranges::move(game->output[side], std::back_inserter(played.sides[side].output));
      }
      played.pairing = pairing;
      draft.finish(played);
      lacking.erase(found);
    });
    writer.commit();
  }
  return std::ssize(lacking);
}

}  // namespace arena
