#include "games/castles/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "referee/typed_game.hpp"

namespace arena::castles {
namespace {

std::string points_taken(const Battle& battle, long long lead) {
  const long long total = std::accumulate(battle.values.begin(), battle.values.end(), 0LL);
  const auto halved = [](long long twice) {
    return fmt::format("{}{}", twice / 2, twice % 2 == 0 ? "" : ".5");
  };
  return fmt::format("{} to {}", halved(total + lead), halved(total - lead));
}

std::string brief(const std::vector<int>& numbers) {
  constexpr std::ptrdiff_t shown = 20;
  if (std::ssize(numbers) <= shown) return text::joined(numbers);
  return text::joined(std::vector(numbers.begin(), numbers.begin() + shown)) + ", …";
}

struct Castles {
  using Setup = Battle;
  using Calls = castles::Calls;
  static constexpr Traits traits{
      .name = "castles", .symmetric = true, .telling_method = "allocation", .remembers_calls = true};
  static constexpr auto checks = battle_checks;
  static constexpr auto solver = field_solver;
  static constexpr auto largest_made_up = largest_in_checks;

  static auto read_rules(const config::Value& rules, std::uint64_t /*seed*/) {
    return rules_for(read_battle(rules));
  }
  static bool is_setup(const Battle& battle) {
    if (battle.values.empty() || battle.values.size() > castle_limit) return false;
    const auto [least, most] = std::ranges::minmax(battle.values);
    return least >= 0 && most <= value_limit && battle.soldiers >= 1 && battle.soldiers <= soldier_limit &&
           battle.rounds >= 1 && battle.rounds <= round_limit;
  }

  static Result referee(const Battle& battle, Table& table) {
    table.open(battle);
    std::array<Allocate, 2> calls;
    int battles_ahead = 0;
    for (int round = 1; round <= battle.rounds; ++round) {
      const std::array answers{table.ask(0, calls[0]), table.ask(1, calls[1])};
      if (battle.rounds > 1)
        table.remark([&] { return fmt::format("Battle {} of {}.", round, battle.rounds); });
      if (!answers[0] || !answers[1]) return Result::both_lose;
      const long long lead = margin(battle.values, *answers[0], *answers[1]);
      if (lead != 0) battles_ahead += lead > 0 ? 1 : -1;
      for (const Side side : {0U, 1U}) {
        const Allocation& mine = *answers[side];
        const Allocation& theirs = *answers[other(side)];
        table.tell(side, [&] {
          return fmt::format("sent {}, and scored {}.", text::joined(mine, " "),
                             points_taken(battle, side == 0 ? lead : -lead));
        });
        std::vector<int>& last_battle = calls[side].last_battle = mine;
        last_battle.insert(last_battle.end(), theirs.begin(), theirs.end());
      }
    }
    return battles_ahead == 0 ? Result::tie : win_for(battles_ahead > 0 ? 0 : 1);
  }

  static std::string why_illegal(const Battle& battle, const Allocate& /*call*/,
                                 const Allocation& allocation) {
    const std::string reason = castles::why_illegal(battle, allocation);
    return reason.empty() ? "" : fmt::format("gave an allocation that {}: [{}].", reason, brief(allocation));
  }

  static Allocation good_answer(const Battle& battle, const Allocate& /*call*/) {
    const int castles = static_cast<int>(battle.values.size());
    Allocation even(battle.values.size(), battle.soldiers / castles);
    std::for_each(even.end() - battle.soldiers % castles, even.end(), [](int& soldiers) { ++soldiers; });
    return even;
  }

  static std::string describe_setup(const Battle& battle, const Names& /*names*/) {
    return fmt::format("{} worth {}; {} a side; {}.", text::counted(std::ssize(battle.values), "castle"),
                       brief(battle.values), text::counted(battle.soldiers, "soldier"),
                       text::counted(battle.rounds, "battle"));
  }

  static std::string describe_call(const Battle& battle, const Allocate& call, std::size_t number) {
    const std::string later = number > 2 ? fmt::format("in battle {}", number) : "after the first battle";
    return fmt::format("allocation(values=[{}], soldiers={}, rounds={}), {}", brief(battle.values),
                       battle.soldiers, battle.rounds,
                       call.last_battle.empty() ? "with an empty history" : later);
  }

  static Prompt prompt(const Battle& battle, const Allocate& /*call*/) {
    return {"", fmt::format("Your soldiers for each castle ({} that add up to {}):",
                            text::counted(std::ssize(battle.values), "number"), battle.soldiers)};
  }

  static Allocation parse_answer(const Battle& /*battle*/, const Allocate& /*call*/, std::string_view line) {
    std::string spaced(line);
    std::replace_if(
        spaced.begin(), spaced.end(), [](char c) { return c == ',' || c == ';' || c == '[' || c == ']'; },
        ' ');
    Allocation answer;
    std::istringstream words(spaced);
    for (std::string word; words >> word;) {
      const auto soldiers = text::parse_integer(word);
      if (!soldiers || *soldiers != static_cast<int>(*soldiers)) {
        throw InputError(text::in_quotes(word) + " is not a whole number of soldiers.");
      }
      answer.push_back(static_cast<int>(*soldiers));
    }
    return answer;
  }
};

}  // namespace

const Game& game() {
  static const GameOf<Castles> castles;
  return castles;
}

}  // namespace arena::castles
