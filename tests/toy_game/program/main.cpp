// The arena's whole command line, with one more game.
#include "cli/command.hpp"
#include "games/registry.hpp"
#include "referee/table.hpp"

namespace arena::coins {
namespace {

class Tosses : public Rules {
 public:
  explicit Tosses(int count) : count_(count) {}

  std::size_t setup_count() const override { return static_cast<std::size_t>(count_); }
  Setup setup(std::size_t index) const override { return {{static_cast<int>(index)}, {}}; }
  Settings settings() const override { return {{"tosses", std::to_string(count_)}}; }

 private:
  int count_;
};

class Coins : public Game {
 public:
  std::string name() const override { return "coins"; }

  std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t /*seed*/) const override {
    rules.allow_keys({"tosses"});
    return std::make_shared<Tosses>(rules.find("tosses") ? rules.at("tosses").small_integer(1, 100) : 3);
  }
  bool is_setup(const Setup& setup) const override { return setup.numbers.size() == 1; }

  Result referee(const Setup& setup, Table& table) const override {
    table.open({});
    const std::array answers{table.ask(0, {0, setup}), table.ask(1, {0, setup})};
    if (answers[0] == nullptr || answers[1] == nullptr) return Result::both_lose;
    for (const Side side : {0U, 1U})
      table.tell(side, [&] { return answers[side]->numbers[0] == 1 ? "showed heads." : "showed tails."; });
    return win_for(*answers[0] == *answers[1] ? 0 : 1);
  }

  std::string objection(const Setup& /*setup*/, const Call& /*call*/, const Message& answer) const override {
    return answer == Message{{0}, {}} || answer == Message{{1}, {}} ? "" : "showed neither heads nor tails.";
  }
  Message good_answer(const Setup& /*setup*/, const Call& /*call*/) const override { return {{1}, {}}; }

  std::string describe_setup(const Setup& setup, const Names& names) const override {
    return "Toss " + std::to_string(setup.numbers[0]) + ". " + names[0] + " wanted a match.";
  }
  std::string describe_call(const Setup& setup, const Call& /*call*/) const override {
    return "heads(toss=" + std::to_string(setup.numbers[0]) + ')';
  }

  Prompt prompt(const Setup& /*setup*/, const Call& /*call*/) const override {
    return {"", "heads or tails?"};
  }
  Message parse_answer(const Setup& /*setup*/, const Call& /*call*/, std::string_view line) const override {
    if (line != "heads" && line != "tails") return {};
    return {{line == "heads" ? 1 : 0}, {}};
  }
};

}  // namespace
}  // namespace arena::coins

int main(int argc, char** argv) {
  static const arena::coins::Coins coins;
  arena::games().push_back(&coins);
  return arena::cli::main(argc, argv);
}
