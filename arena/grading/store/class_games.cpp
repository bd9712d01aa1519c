#include "grading/store/class_games.hpp"

#include "tournament/evidence.hpp"
#include "tournament/store/columns.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"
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
    if (!entrant.withdrawn) by_id[entrant.name].half_points.resize(static_cast<std::size_t>(sets));
  }
  std::vector<std::uint64_t> openings;
  openings.reserve(static_cast<std::size_t>(tournament.games_per_pairing()));
  for (std::int64_t index = 0; index < tournament.games_per_pairing(); ++index)
    openings.push_back(EvidenceCounter::hash_of(tournament.compared_setup(index)));
  Statement game = run.prepare("SELECT result, moves FROM games WHERE id BETWEEN ? AND ? ORDER BY id");
  for_each_pairing(run, tournament, [&](const PairingResult& played) {
    are_predictable = are_predictable && played.was_predictable;
    const Names names = names_of(tournament, played.pairing);
    const std::array bots{&by_id.at(names[0]), &by_id.at(names[1])};
    const std::uint64_t pair = with_text(with_text(0, names[0]), names[1]);
    const std::int64_t first = game_id(tournament, played.pairing.id, 0);
    game.with(first, first + tournament.games_per_pairing() - 1);
    for (std::size_t index = 0; index < openings.size(); ++index) {
      const auto* const name = std::ranges::find(columns::result_names, game.next() ? game.text(0) : "");
      if (name == columns::result_names.end()) run.fail_as_damaged("a game cannot be read");
      const std::size_t set =
          static_cast<std::size_t>(earlier_sets) + index / tournament.rules->setup_count();
      const bool is_new = seen_.insert(with_text(pair + openings[index], game.text(0) + game.text(1))).second;
      has_variation = has_variation || (is_new && set > 0);
      for (const Side side : {0U, 1U}) {
        Tally one;
        one.count(static_cast<Result>(name - columns::result_names.begin()), side);
        bots[side]->all += one;
        if (set == 0) bots[side]->first_set += one;
        bots[side]->half_points[set] += one.half_points();
        bots[side]->different += is_new ? 1 : 0;
      }
    }
  });
}

// By name, as each run has ids of its own.
std::int64_t take_pairings(const std::vector<fs::path>& others, Wanted wanted, const Database& run,
                           const Tournament& tournament) {
  std::map<Names, Pairing> lacking;
  for (Schedule schedule = load_schedule(run, tournament); const auto pairing = schedule.next();)
    lacking.emplace(names_of(tournament, *pairing), *pairing);
  for (const fs::path& folder : others) {
    if (lacking.empty() || !holds_run(folder)) continue;
    const Database other = open_run(folder, false);
    const Tournament theirs = load_tournament(other);
    if (wanted == Wanted::same_settings && !setting_difference(theirs, tournament).empty()) continue;
    GameLoader games(other, theirs);
    RunWriter writer(run, tournament);
    for_each_pairing(other, theirs, [&](PairingResult played) {
      const auto found = lacking.find(names_of(theirs, played.pairing));
      if (found == lacking.end() || (wanted == Wanted::predictable && !played.was_predictable)) return;
      const Pairing pairing = found->second;
      const auto is_unchanged = [&](Side side) {
        return plays_the_same(theirs.entrants[played.pairing.entrants[side]],
                              tournament.entrants[pairing.entrants[side]]);
      };
      if (!is_unchanged(0) || !is_unchanged(1)) return;
      RunWriter::Draft draft(writer, pairing);
      for (std::int64_t index = 0; index < tournament.games_per_pairing(); ++index) {
        std::optional<StoredGame> game = games.load(game_id(theirs, played.pairing.id, index));
        if (!game) other.fail_as_damaged("a game is missing");
        draft.add(index, game->record);
        for (const Side side : {0U, 1U})
          std::ranges::move(game->output[side], std::back_inserter(played.output[side]));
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
