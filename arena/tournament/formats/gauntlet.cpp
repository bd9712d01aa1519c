#include <fmt/core.h>

#include <algorithm>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "tournament/formats/round_robin.hpp"

namespace arena {
namespace {

// The challengers meet the others, and nobody else meets.
class Gauntlet : public RoundRobin {
 public:
  bool meet(const Entrant& one, const Entrant& another) const override {
    return one.challenger != another.challenger;
  }
};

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

const TournamentFormat* const gauntlet_format = &the_gauntlet;

void read_gauntlet(const config::Value& list, Tournament& tournament) {
  tournament.format = gauntlet_format;
  for (const config::Value& item : list.one_or_more())
    find_entrant(item, tournament.entrants).challenger = true;
  if (std::ranges::all_of(tournament.entrants, &Entrant::challenger))
    list.fail("every entrant is in the gauntlet, so none is left to play against");
}

}  // namespace arena
