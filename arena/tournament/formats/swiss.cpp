#include <set>
#include <stdexcept>

#include "tournament/formats/rounds.hpp"

namespace arena {
namespace {

// A chair is an entrant's place in the draw. In an odd field the last is empty, and to meet it is a bye.
using Chairs = std::array<std::size_t, 2>;

class SwissHall {
 public:
  SwissHall(std::size_t entrants, bool gives_lowest_the_bye)
      : entrants_(entrants),
        has_lowest_bye_(entrants % 2 == 1 && gives_lowest_the_bye),
        scores_(entrants + entrants % 2),
        met_(scores_.size()) {}

  bool is_empty(std::size_t chair) const { return chair == entrants_; }

  void record(Chairs chairs, std::array<std::int64_t, 2> half_points) {
    for (const Side side : {0U, 1U}) {
      scores_[chairs[side]] += half_points[side];
      met_[chairs[side]].push_back(chairs[other(side)]);
    }
  }

  // The tie-break is Buchholz's: the sum of the opponents' scores, with one's own for a bye.
  Placing placing(std::size_t chair) const {
    Placing placing{scores_[chair]};
    for (const std::size_t opponent : met_[chair]) {
      placing.tie_break += scores_[is_empty(opponent) ? chair : opponent];
      placing.byes += is_empty(opponent) ? 1 : 0;
    }
    return placing;
  }

  // Past half as many rounds as chairs, the nearest scores could lead to a round that needs a rematch.
  std::vector<Chairs> pair(int rounds) {
    return 2 * static_cast<std::size_t>(rounds) <= scores_.size() ? nearest_scores()
                                                                  : nearest_of_round_robin();
  }

 private:
  bool have_met(std::size_t one, std::size_t another) const {
    return std::ranges::count(met_[one], another) > 0;
  }

  std::vector<std::size_t> best_first() const {
    std::vector<std::tuple<std::int64_t, std::int64_t, std::size_t>> keys;
    keys.reserve(entrants_);
    for (std::size_t chair = 0; chair < entrants_; ++chair)
      keys.emplace_back(-scores_[chair], -placing(chair).tie_break, chair);
    std::ranges::sort(keys);
    std::vector<std::size_t> order(entrants_);
    std::ranges::transform(keys, order.begin(), [](const auto& key) { return std::get<2>(key); });
    return order;
  }

  // The bye goes to the lowest who has had none, and without whom the others can do with no rematch. Each may
  // still meet half of all chairs, so there is such an entrant (Dirac's theorem).
  std::vector<Chairs> nearest_scores() const {
    const std::vector<std::size_t> order = best_first();
    const std::vector<std::size_t> lowest_first(order.rbegin(), order.rend());
    if (scores_.size() == entrants_) return pair_from_the_top(lowest_first, {}).value();
    for (const std::size_t chair : lowest_first) {
      if (have_met(chair, entrants_)) continue;
      std::vector<std::size_t> others = lowest_first;
      std::erase(others, chair);
      if (auto pairs = pair_from_the_top(std::move(others), {{chair, entrants_}})) return *std::move(pairs);
    }
    throw std::logic_error("a round of a Swiss cannot be paired");
  }

  // Each meets the next whom they have not met. Nothing if there must be a rematch.
  std::optional<std::vector<Chairs>> pair_from_the_top(std::vector<std::size_t> waiting,
                                                       std::vector<Chairs> pairs) const {
    std::vector<std::size_t> stranded;
    while (!waiting.empty()) {
      const std::size_t one = waiting.back();
      waiting.pop_back();
      const auto another = std::find_if(waiting.rbegin(), waiting.rend(),
                                        [&](std::size_t chair) { return !have_met(one, chair); });
      if (another == waiting.rend()) {
        stranded.push_back(one);
        continue;
      }
      pairs.push_back({one, *another});
      waiting.erase(std::next(another).base());
    }
    for (std::size_t place = 0; place < stranded.size(); place += 2) {
      const Chairs two{stranded[place], stranded[place + 1]};
      if (!split_a_pair(two, pairs) && !split_two_pairs(two, pairs)) return std::nullopt;
    }
    return pairs;
  }

  bool may_split(Chairs pair) const { return !has_lowest_bye_ || !is_empty(pair[1]); }

  // Looks for the lowest pair that has a partner for each of the two.
  bool split_a_pair(Chairs stranded, std::vector<Chairs>& pairs) const {
    for (auto pair = pairs.rbegin(); pair != pairs.rend() && may_split(*pair); ++pair) {
      for (const Side side : {0U, 1U}) {
        const Chairs split = *pair;
        if (have_met(stranded[side], split[0]) || have_met(stranded[other(side)], split[1])) continue;
        *pair = {split[0], stranded[side]};
        pairs.push_back({stranded[other(side)], split[1]});
        return true;
      }
    }
    return false;
  }

  // With so many still to meet, no longer chain of exchanges can succeed where this one fails.
  bool split_two_pairs(Chairs stranded, std::vector<Chairs>& pairs) const {
    for (std::size_t place = pairs.size(); place-- > 0 && may_split(pairs[place]);) {
      const Chairs split = pairs[place];
      for (const Side side : {0U, 1U}) {
        if (have_met(stranded[0], split[side])) continue;
        pairs[place] = {split[side], stranded[0]};
        if (split_a_pair({split[other(side)], stranded[1]}, pairs)) return true;
      }
      pairs[place] = split;
    }
    return false;
  }

  // An unused round of a round robin by the circle method. In an odd field, each has the number of the chair
  // that it gives the bye, so the lowest is taken; otherwise, the one whose scores lie closest.
  std::vector<Chairs> nearest_of_round_robin() {
    const std::size_t circle = scores_.size() - 1;
    if (used_turns_.size() == circle) used_turns_.clear();
    if (is_empty(circle)) scores_[circle] = *std::min_element(scores_.begin(), scores_.end() - 1);
    const auto pairs_of = [&](std::size_t turn) {
      std::vector<Chairs> pairs{{turn, circle}};
      for (std::size_t step = 1; 2 * step < circle; ++step)
        pairs.push_back({(turn + step) % circle, (turn + circle - step) % circle});
      return pairs;
    };
    using Cost = std::pair<std::int64_t, std::int64_t>;
    const auto cost_of = [&](std::size_t turn) -> Cost {
      if (has_lowest_bye_) return {scores_[turn], placing(turn).tie_break};
      std::int64_t distance = 0;
      for (const auto& [one, another] : pairs_of(turn)) distance += std::abs(scores_[one] - scores_[another]);
      return {distance, 0};
    };
    std::pair<Cost, std::size_t> best{{INT64_MAX, 0}, 0};
    for (std::size_t turn = 0; turn < circle; ++turn) {
      if (!used_turns_.contains(turn)) best = std::min(best, {cost_of(turn), turn});
    }
    used_turns_.insert(best.second);
    return pairs_of(best.second);
  }

  std::size_t entrants_;
  bool has_lowest_bye_;
  std::vector<std::int64_t> scores_;  // in half points
  std::vector<std::vector<std::size_t>> met_;
  std::set<std::size_t> used_turns_;
};

// An entrant's merit is its score in half points, where a bye counts as a pairing of ties.
class Swiss : public FormatInRounds {
 public:
  std::string name() const override { return "swiss"; }

  Course course(const Tournament& tournament, const std::vector<PairingScore>& so_far) const override {
    const std::vector<std::size_t> seated = drawn_by_lot(tournament);
    SwissHall hall(seated.size(), tournament.gives_lowest_the_bye);
    Course course{.placings = std::vector<Placing>(tournament.entrants.size())};
    for (bool goes_on = true; goes_on && std::ssize(course.rounds) < tournament.rounds;) {
      const std::vector<Chairs> pairs = hall.pair(tournament.rounds);
      Round round;
      for (const auto& [one, another] : pairs)
        round.push_back(
            {seated[one], hall.is_empty(another) ? std::nullopt : std::optional(seated[another])});
      goes_on = add_round(std::move(round), tournament, so_far, course);
      const std::array ties{tournament.games_per_pairing(), tournament.games_per_pairing()};
      for (std::size_t place = 0; const Bout& bout : course.rounds.back()) {
        if (goes_on || bout.half_points) hall.record(pairs[place], bout.half_points.value_or(ties));
        ++place;
      }
    }
    for (std::size_t chair = 0; chair < seated.size(); ++chair)
      course.placings[seated[chair]] = hall.placing(chair);
    return course;
  }
};

const Swiss the_swiss;

}  // namespace

const TournamentFormat* const swiss_format = &the_swiss;

int usual_swiss_rounds(std::size_t entrants) {
  return std::min(knockout_rounds(entrants) + 2, static_cast<int>((entrants + 1) / 2));
}

}  // namespace arena
