#include "games/castles/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "games/castles/battle.hpp"
#include "games/castles/checks.hpp"
#include "games/castles/legality.hpp"
#include "games/castles/solver.hpp"
#include "referee/table.hpp"

namespace arena::castles {
namespace {

std::string points_taken(const Battle& battle, long long lead) {
  const long long total = std::accumulate(battle.values.begin(), battle.values.end(), 0LL);
  const auto halved = [](long long twice) {
    return fmt::format("{}{}", twice / 2, twice % 2 == 0 ? "" : ".5");
  };
  return fmt::format("{} to {}", halved(total + lead), halved(total - lead));
}

class Castles : public Game {
 public:
  std::string name() const override { return "castles"; }

  std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t /*seed*/) const override {
    return rules_for(read_battle(rules));
  }

  bool is_setup(const Setup& setup) const override {
    if (setup.numbers.size() < 3 || setup.numbers.size() > castle_limit + 2) return false;
    const Battle battle = battle_of(setup);
    const auto [least, most] = std::minmax_element(battle.values.begin(), battle.values.end());
    return *least >= 0 && *most <= value_limit && battle.soldiers >= 1 && battle.soldiers <= soldier_limit &&
           battle.rounds >= 1 && battle.rounds <= round_limit;
  }

  Result referee(const Setup& setup, Table& table) const override {
    const Battle battle = battle_of(setup);
    table.open(setup);
    std::array<Call, 2> calls;
    int battles_ahead = 0;
    for (int round = 1; round <= battle.rounds; ++round) {
      const std::array answers{table.ask(0, calls[0]), table.ask(1, calls[1])};
      if (battle.rounds > 1)
        table.remark([&] { return fmt::format("Battle {} of {}.", round, battle.rounds); });
      if (answers[0] == nullptr || answers[1] == nullptr) return Result::both_lose;
      const long long lead = margin(battle.values, answers[0]->numbers, answers[1]->numbers);
      if (lead != 0) battles_ahead += lead > 0 ? 1 : -1;
      for (const Side side : {0U, 1U}) {
        const Allocation& mine = answers[side]->numbers;
        const Allocation& theirs = answers[other(side)]->numbers;
        table.tell(side, [&] {
          return fmt::format("sent {}, and scored {}.", text::joined(mine, " "),
                             points_taken(battle, side == 0 ? lead : -lead));
        });
        std::vector<int>& previous_battle = calls[side].arguments.numbers;
        previous_battle = mine;
        previous_battle.insert(previous_battle.end(), theirs.begin(), theirs.end());
      }
    }
    return battles_ahead == 0 ? Result::tie : win_for(battles_ahead > 0 ? 0 : 1);
  }

  std::string objection(const Setup& setup, const Call& /*call*/, const Message& answer) const override {
    if (!answer.texts.empty()) return "gave an answer that is not a list of numbers.";
    const std::string reason = castles::objection(battle_of(setup), answer.numbers);
    if (reason.empty()) return {};
    return fmt::format("gave an allocation that {}: [{}].", reason, brief(answer.numbers));
  }

  Message good_answer(const Setup& setup, const Call& /*call*/) const override {
    const Battle battle = battle_of(setup);
    const int castles = static_cast<int>(battle.values.size());
    Allocation even(battle.values.size(), battle.soldiers / castles);
    std::for_each(even.end() - battle.soldiers % castles, even.end(), [](int& soldiers) { ++soldiers; });
    return {even, {}};
  }

  std::string describe_setup(const Setup& setup, const Names& /*names*/) const override {
    const Battle battle = battle_of(setup);
    return fmt::format("{} worth {}; {} a side; {}.", text::counted(std::ssize(battle.values), "castle"),
                       brief(battle.values), text::counted(battle.soldiers, "soldier"),
                       text::counted(battle.rounds, "battle"));
  }

  std::string describe_call(const Setup& setup, const Call& call) const override {
    const Battle battle = battle_of(setup);
    return fmt::format("allocation(values=[{}], soldiers={}, rounds={}), {}", brief(battle.values),
                       battle.soldiers, battle.rounds,
                       call.arguments.numbers.empty() ? "with an empty history" : "after the first battle");
  }

  Prompt prompt(const Setup& setup, const Call& /*call*/) const override {
    const Battle battle = battle_of(setup);
    return {"", fmt::format("Your soldiers for each castle ({} that add up to {}):",
                            text::counted(std::ssize(battle.values), "number"), battle.soldiers)};
  }

  Message parse_answer(const Setup& /*setup*/, const Call& /*call*/, std::string_view line) const override {
    std::string spaced(line);
    std::replace_if(
        spaced.begin(), spaced.end(), [](char c) { return c == ',' || c == ';' || c == '[' || c == ']'; },
        ' ');
    Message answer;
    std::istringstream words(spaced);
    for (std::string word; words >> word;) {
      const auto soldiers = text::parse_integer(word);
      if (!soldiers || *soldiers != static_cast<int>(*soldiers)) {
        throw InputError(text::in_quotes(word) + " is not a whole number of soldiers.");
      }
      answer.numbers.push_back(static_cast<int>(*soldiers));
    }
    return answer;
  }

  std::vector<CheckKind> checks() const override { return battle_checks(); }
  const Solver* solver() const override { return &field_solver(); }

 private:
  static std::string brief(const std::vector<int>& numbers) {
    constexpr std::ptrdiff_t shown = 20;
    if (std::ssize(numbers) <= shown) return text::joined(numbers);
    return text::joined(std::vector(numbers.begin(), numbers.begin() + shown)) + ", …";
  }
};

}  // namespace

const Game& game() {
  static const Castles castles;
  return castles;
}

}  // namespace arena::castles
