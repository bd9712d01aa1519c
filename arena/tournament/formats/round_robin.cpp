#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "tournament/formats/format.hpp"

namespace arena {
namespace {

std::int64_t pairs_among(std::size_t count) { return static_cast<std::int64_t>(count * (count - 1) / 2); }

// One pairing for every two entrants who meet. Its id comes from theirs alone, so that it survives resuming,
// late entries, sharding and merging.
class RoundRobin : public TournamentFormat {
 public:
  std::string name() const override { return "round_robin"; }

  // By rising id. A plan is paired only with the bots before it, so a field of plans costs one step a plan.
  Pairings pairings(const Tournament& tournament,
                    const std::vector<PairingScore>& /*so_far*/) const override {
    return [this, &entrants = tournament.entrants, earlier_bots = std::vector<std::size_t>(),
            later = std::size_t{0}, place = std::size_t{0}]() mutable -> std::optional<Pairing> {
      for (; later < entrants.size(); ++later, place = 0) {
        const bool is_plan = entrants[later].is_plan();
        while (place < (is_plan ? earlier_bots.size() : later)) {
          const std::size_t earlier = is_plan ? earlier_bots[place] : place;
          ++place;
          if (meet(entrants[earlier], entrants[later]))
            return Pairing{pair_number(earlier, later), {earlier, later}};
        }
        if (!is_plan) earlier_bots.push_back(later);
      }
      return std::nullopt;
    };
  }

  std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) const override {
    if (id < 0 || id >= pairs_among(tournament.entrants.size())) return std::nullopt;
    const auto [earlier, later] = pair_numbered(id);
    if (!meet(tournament.entrants[earlier], tournament.entrants[later])) return std::nullopt;
    return Pairing{id, {earlier, later}};
  }

  bool meet(const Entrant& /*one*/, const Entrant& /*another*/) const override { return true; }
};

// The challengers meet the others, and nobody else meets.
class Gauntlet : public RoundRobin {
 public:
  std::string name() const override { return "gauntlet"; }
  bool meet(const Entrant& one, const Entrant& another) const override {
    return one.challenger != another.challenger;
  }
};

const RoundRobin the_round_robin;
const Gauntlet the_gauntlet;

// By its name, or else by its bot's source.
Entrant& find_entrant(const config::Value& item, std::vector<Entrant>& entrants) {
  const std::string name = text::composed(item.text());
  if (const auto named = std::ranges::find(entrants, name, &Entrant::name); named != entrants.end())
    return *named;
  for (Entrant& entrant : entrants) {
    if (entrant.entry && (entrant.entry->source == item.text() || entrant.entry->path == item.path()))
      return entrant;
  }
  std::vector<std::string> names(std::min<std::size_t>(entrants.size(), 10'000));
  for (std::size_t id = 0; id < names.size(); ++id) names[id] = entrants[id].name;
  item.fail(fmt::format("no entrant is named {}; {}", text::in_quotes(name), text::suggestion(name, names)));
}

}  // namespace

const TournamentFormat* const round_robin_format = &the_round_robin;
const TournamentFormat* const gauntlet_format = &the_gauntlet;

std::int64_t pair_number(std::size_t one, std::size_t another) {
  return pairs_among(std::max(one, another)) + static_cast<std::int64_t>(std::min(one, another));
}

std::array<std::size_t, 2> pair_numbered(std::int64_t number) {
  auto later = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(number)));
  while (pairs_among(later + 1) <= number) ++later;
  return {static_cast<std::size_t>(number - pairs_among(later)), later};
}

void read_gauntlet(const config::Value& list, Tournament& tournament) {
  tournament.format = gauntlet_format;
  for (const config::Value& item : list.one_or_more()) {
    Entrant& found = find_entrant(item, tournament.entrants);
    found.challenger = true;
    // A file stands for all its variants.
    for (Entrant& entrant : tournament.entrants) {
      if (entrant.entry && !entrant.entry->defines.empty() && entrant.entry->path == item.path())
        entrant.challenger = true;
    }
  }
  if (std::ranges::all_of(tournament.entrants, &Entrant::challenger))
    list.fail("every entrant is in the gauntlet, so none is left to play against");
}

}  // namespace arena
