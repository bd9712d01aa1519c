// The arena's whole command line, with one more game.
#include "base/system/errors.hpp"
#include "cli/command.hpp"
#include "games/registry.hpp"
#include "referee/typed_game.hpp"

namespace arena::coins {
namespace {

struct Toss {
  using Answer = bool;
  static constexpr int method = 0;
  static constexpr auto name = "heads", answer_is = "true or false";
  int toss;
};
constexpr auto fields(const Toss& /*type*/) { return std::tuple(Field{"toss", &Toss::toss}); }

class Tosses : public Rules {
 public:
  explicit Tosses(int count) : count_(count) {}

  std::size_t setup_count() const override { return static_cast<std::size_t>(count_); }
  Setup setup(std::size_t index) const override { return encode(Toss{static_cast<int>(index)}); }
  Json settings() const override { return {{"tosses", count_}}; }

 private:
  int count_;
};

struct Coins {
  using Setup = Toss;
  using Calls = std::tuple<Toss>;
  static constexpr Traits traits{.name = "coins"};

  static std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t /*seed*/) {
    rules.allow_keys({"tosses"});
    return std::make_shared<Tosses>(rules.find("tosses") ? rules.at("tosses").small_integer(1, 100) : 3);
  }
  static bool is_setup(Toss setup) { return setup.toss >= 0; }

  static Result referee(Toss setup, Table& table) {
    table.open();
    const std::array heads{table.ask(0, setup), table.ask(1, setup)};
    if (!heads[0] || !heads[1]) return Result::both_lose;
    for (const Side side : {0U, 1U})
      table.tell(side, [&] { return *heads[side] ? "showed heads." : "showed tails."; });
    return win_for(heads[0] == heads[1] ? 0 : 1);
  }

  static std::string why_illegal(Toss /*setup*/, Toss /*call*/, bool /*heads*/) { return {}; }
  static bool good_answer(Toss /*setup*/, Toss /*call*/) { return true; }

  static std::string describe_setup(Toss setup, const Names& names) {
    return "Toss " + std::to_string(setup.toss) + ". " + names[0] + " wanted a match.";
  }

  static Prompt prompt(Toss /*setup*/, Toss /*call*/) { return {"", "heads or tails?"}; }
  static bool parse_answer(Toss /*setup*/, Toss /*call*/, std::string_view line) {
    if (line != "heads" && line != "tails") throw InputError("Please answer heads or tails.");
    return line == "heads";
  }
};

}  // namespace
}  // namespace arena::coins

int main(int argc, char** argv) {
  static const arena::GameOf<arena::coins::Coins> coins;
  arena::games().push_back(&coins);
  return arena::cli::main(argc, argv);
}
