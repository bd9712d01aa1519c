#include <bit>
#include <utility>

#include "tournament/formats/rounds.hpp"

namespace arena {
namespace {

// Seeds, from 0, in the order of a bracket's lines: each meets the weakest that is left, if favourites win.
std::vector<std::size_t> bracket_order(std::size_t lines) {
  std::vector<std::size_t> order{0};
  while (order.size() < lines) {
    std::vector<std::size_t> wider;
    for (const std::size_t seed : order) wider.insert(wider.end(), {seed, 2 * order.size() - 1 - seed});
    order = std::move(wider);
  }
  return order;
}

// An entrant's merit is the number of rounds that it has come through.
class Knockout : public FormatInRounds {
 public:
  std::string name() const override { return "knockout"; }

  Course course(const Tournament& tournament, const std::vector<PairingScore>& so_far) const override {
    const auto seeding = [&](std::size_t id) { return tournament.entrants[id].seeding; };
    std::vector<std::size_t> field = field_of(tournament);
    std::ranges::stable_sort(field, {}, seeding);
    Course course{.placings = std::vector<Placing>(tournament.entrants.size())};
    const std::vector<std::size_t> order = bracket_order(std::bit_ceil(field.size()));
    Round round;
    for (std::size_t line = 0; line + 1 < order.size(); line += 2) {
      round.push_back({field[order[line]]});
      if (order[line + 1] < field.size()) round.back().second = field[order[line + 1]];
    }
    while (!round.empty() && add_round(std::exchange(round, {}), tournament, so_far, course)) {
      const Round& played = course.rounds.back();
      for (const Bout& bout : played) ++course.placings[knockout_winner(bout)].merit;
      for (std::size_t place = 0; place + 1 < played.size(); place += 2) {
        std::size_t better = knockout_winner(played[place]);
        std::size_t worse = knockout_winner(played[place + 1]);
        if (seeding(worse) < seeding(better)) std::swap(better, worse);
        round.push_back({better, worse});
      }
    }
    return course;
  }

 private:
  // A level bout goes on for as long as there are draws for it. Plans, and bots that cannot play, would only
  // stay level.
  void play_on(Bout& bout, const Tournament& tournament,
               const std::vector<PairingScore>& so_far) const override {
    const auto can_vary = [&](std::size_t id) {
      return !tournament.entrants[id].is_plan() && tournament.entrants[id].standing_fault() == nullptr;
    };
    if (!can_vary(bout.first) && !can_vary(bout.second.value())) return;
    while (bout.is_level() && bout.play_offs < tournament.further_draws.size()) {
      const auto more = half_points_in(tournament, bout,
                                       bout.pairing + static_cast<std::int64_t>(++bout.play_offs), so_far);
      if (!more) return bout.half_points.reset();
      for (const Side side : {0U, 1U}) bout.half_points.value()[side] += (*more)[side];
    }
  }
};

const Knockout the_knockout;

}  // namespace

const TournamentFormat* const knockout_format = &the_knockout;

int knockout_rounds(std::size_t entrants) { return static_cast<int>(std::bit_width(entrants - 1)); }

}  // namespace arena
