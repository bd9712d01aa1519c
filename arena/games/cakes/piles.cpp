#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "games/cakes/game.hpp"

namespace arena::cakes {
namespace {

class Piles : public Rules {
 public:
  explicit Piles(std::vector<int> piles) : piles_(std::move(piles)) {}

  std::size_t setup_count() const override { return 2 * piles_.size(); }
  Setup setup(std::size_t index) const override { return make_setup(piles_[index / 2], index % 2); }
  // A move takes at most three cakes, and is stored in six bytes.
  Demands demands() const override {
    const double moves = 2 * std::accumulate(piles_.begin(), piles_.end(), 0.0) / 3;
    return {moves / 2, 6 * moves};
  }
  Json settings() const override {
    const auto has_gap = [](int pile, int next) { return next != pile + 1; };
    if (piles_.size() > 1 && std::adjacent_find(piles_.begin(), piles_.end(), has_gap) == piles_.end()) {
      return {{"cakes", {{"from", piles_.front()}, {"to", piles_.back()}}}};
    }
    return {{"cakes", piles_}};
  }

 private:
  std::vector<int> piles_;
};

std::vector<int> pile_range(int from, int to) {
  std::vector<int> piles(static_cast<std::size_t>(to - from) + 1);
  std::iota(piles.begin(), piles.end(), from);
  return piles;
}

}  // namespace

std::shared_ptr<const Rules> read_piles(const config::Value& rules) {
  rules.allow_keys({"cakes"});
  const auto cakes = rules.find("cakes");
  if (!cakes) return std::make_shared<Piles>(pile_range(1, 40));
  if (cakes->is_map()) {
    cakes->allow_keys({"from", "to"});
    const int from = cakes->at("from").small_integer(1, pile_limit);
    return std::make_shared<Piles>(pile_range(from, cakes->at("to").small_integer(from, pile_limit)));
  }
  std::vector<int> piles;
  for (const config::Value& pile : cakes->one_or_more()) piles.push_back(pile.small_integer(1, pile_limit));
  return std::make_shared<Piles>(std::move(piles));
}

}  // namespace arena::cakes
