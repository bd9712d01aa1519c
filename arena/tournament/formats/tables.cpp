#include "tournament/formats/tables.hpp"

#include <arena/random.hpp>

#include "base/system/hashing.hpp"
#include "tournament/formats/rounds.hpp"

namespace arena {
namespace {

// Seats a field by its places in the lots. It starts by going round and round the field, which gives everyone
// equally many seats. It then swaps seats at random, and keeps each swap that makes the meetings no less
// even.
class SeatingPlan {
 public:
  SeatingPlan(std::size_t field, std::size_t sides, std::size_t tables_each)
      : field_(field),
        sides_(sides),
        mean_eighths_(static_cast<int>(8 * tables_each * (sides - 1) / std::max<std::size_t>(1, field - 1))),
        seats_(field * tables_each),
        meetings_(field * field) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) seats_[seat] = seat % field;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      for (std::size_t earlier = seat - seat % sides_; earlier < seat; ++earlier)
        ++meetings(seats_[seat], seats_[earlier]);
    }
  }

  void mix(Random& chance) {
    const std::size_t swaps_per_seat = seats_.size() < 5000 ? 200 : 60;
    for (std::size_t left = swaps_per_seat * seats_.size(); left > 0; --left) {
      const std::size_t one = chance() % seats_.size();
      const std::size_t another = chance() % seats_.size();
      if (one / sides_ == another / sides_) {
        std::swap(seats_[one], seats_[another]);
      } else if (!is_at_table_of(seats_[one], another) && !is_at_table_of(seats_[another], one) &&
                 swap(one, another) > 0) {
        swap(one, another);
      }
    }
  }

  const std::vector<std::size_t>& seats() const { return seats_; }

 private:
  std::uint16_t& meetings(std::size_t one, std::size_t another) {
    return meetings_[std::min(one, another) * field_ + std::max(one, another)];
  }

  bool is_at_table_of(std::size_t entrant, std::size_t seat) const {
    const auto table = std::span(seats_).subspan(seat - seat % sides_, sides_);
    return std::ranges::count(table, entrant) > 0;
  }

  // The high power makes one pair that is far from the mean worse than many that are near it.
  std::int64_t unevenness(int count) const {
    const std::int64_t distance = 8 * count - mean_eighths_;
    return distance * distance * distance * distance;
  }

  std::int64_t add_meeting(std::size_t one, std::size_t another, int more) {
    std::uint16_t& count = meetings(one, another);
    count = static_cast<std::uint16_t>(count + more);
    return unevenness(count) - unevenness(count - more);
  }

  // These give the change in the unevenness of all pairs.
  std::int64_t swap(std::size_t one, std::size_t another) {
    const std::size_t first = seats_[one];
    const std::int64_t change = put(one, seats_[another]);
    return change + put(another, first);
  }

  std::int64_t put(std::size_t seat, std::size_t entrant) {
    std::int64_t change = 0;
    const std::size_t start = seat - seat % sides_;
    for (std::size_t beside = start; beside < start + sides_; ++beside) {
      if (beside == seat) continue;
      change += add_meeting(seats_[seat], seats_[beside], -1);
      change += add_meeting(entrant, seats_[beside], 1);
    }
    seats_[seat] = entrant;
    return change;
  }

  std::size_t field_, sides_;
  int mean_eighths_;  // of a pair's meetings
  std::vector<std::size_t> seats_;
  std::vector<std::uint16_t> meetings_;
};

// A pairing's id is the number of its table.
class Tables : public TournamentFormat {
 public:
  std::string name() const override { return "tables"; }

  Pairings pairings(const Tournament& tournament,
                    const std::vector<PairingScore>& /*so_far*/) const override {
    return [this, &tournament, next = std::int64_t{0}]() mutable { return find_pairing(tournament, next++); };
  }

  std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) const override {
    if (id < 0 || id >= std::ssize(tournament.tables)) return std::nullopt;
    return Pairing{id, tournament.tables[static_cast<std::size_t>(id)]};
  }

  bool meet(const Entrant& /*one*/, const Entrant& /*another*/) const override { return false; }
};

const Tables the_tables;

}  // namespace

const TournamentFormat* const tables_format = &the_tables;

int tables_for_each(std::size_t field, std::size_t sides, int wanted) {
  if (sides == 1) return 1;
  while (field * static_cast<std::size_t>(wanted) % sides != 0) ++wanted;
  return wanted;
}

void draw_tables(Tournament& tournament) {
  if (tournament.format != tables_format) return;
  std::vector<Company>& tables = tournament.tables;
  tables.clear();
  const std::size_t sides = tournament.sides();
  // Whoever plays alone keeps its table when others come and go.
  for (std::size_t id = 0; sides == 1 && id < tournament.entrants.size(); ++id) tables.push_back({id});
  const std::vector<std::size_t> field = drawn_by_lot(tournament);
  if (sides == 1 || field.empty()) return;

  SeatingPlan plan(field.size(), sides,
                   static_cast<std::size_t>(tables_for_each(field.size(), sides, tournament.tables_each)));
  Random chance(Digest().add("tables").add(tournament.lots.value_or(tournament.seed)).number());
  plan.mix(chance);
  for (const std::size_t place : plan.seats()) {
    if (tables.empty() || tables.back().size() == sides) tables.emplace_back();
    tables.back().push_back(field[place]);
  }
}

void use_usual_format(Tournament& tournament) {
  tournament.format = tournament.sides() == 2 ? round_robin_format : tables_format;
  tournament.tables_each = usual_tables_each;
}

int usual_repeat(const Rules& rules) {
  constexpr std::size_t fewest_games_alone = 10;
  return rules.sides() > 1 ? 1 : static_cast<int>((fewest_games_alone - 1) / rules.setup_count() + 1);
}

}  // namespace arena
