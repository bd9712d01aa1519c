#include <nlohmann/json.hpp>

#include <numeric>

#include "games/cakes/game.hpp"
#include "referee/number_list.hpp"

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
  Json settings() const override { return {{"cakes", number_list_json(piles_)}}; }

 private:
  std::vector<int> piles_;
};

}  // namespace

std::shared_ptr<const Rules> read_piles(const config::Value& rules) {
  rules.allow_keys({"cakes"});
  std::vector<int> piles(40);
  std::iota(piles.begin(), piles.end(), 1);
  if (const auto cakes = rules.find("cakes")) piles = read_number_list(*cakes, 1, pile_limit);
  return std::make_shared<Piles>(std::move(piles));
}

}  // namespace arena::cakes
