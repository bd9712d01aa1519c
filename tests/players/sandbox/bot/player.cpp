#include <arena/sdk.hpp>
#include <array>
#include <cstring>

#include "players/sandbox/bot/behaviours.hpp"
#include "players/sandbox/bot/orders.hpp"

namespace misbehaving {
namespace {

std::array<char, orders_size> orders{ARENA_ORDERS_MARK};
unsigned requests = 0;

const char* after(const char* text) { return text + std::strlen(text) + 1; }

bool act_if(const std::string& moment) {
  if (moment != orders.data()) return false;
  Behaviours all;
  for (const auto group :
       {ordinary_behaviours, fatal_behaviours, prying_behaviours, channel_behaviours, slow_behaviours}) {
    all.merge(group());
  }
  all.at(after(orders.data()))();
  return true;
}

[[maybe_unused]] const bool acted_while_loading = act_if("loading");

class Obedient : public arena::cakes::Player {
 public:
  explicit Obedient(int pile) : pile_(pile) { act_if("constructor"); }
  ~Obedient() override {
    ++requests;
    act_if("destructor");
  }

  bool firstmove(int /*cakes*/) override {
    ++requests;
    return true;
  }

  int move(int /*cakes*/, int last) override {
    ++requests;
    act_if("move");
    act_if("pile " + std::to_string(pile_));
    return last == 1 ? 2 : 1;
  }

 private:
  int pile_;
};

}  // namespace

const char* argument() { return after(after(orders.data())); }
unsigned requests_so_far() { return requests; }

}  // namespace misbehaving

ARENA_BOT(misbehaving::Obedient)

// Left over from the student's own testing, and never run.
int main() { return 1; }
