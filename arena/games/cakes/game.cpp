#include "games/cakes/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <arena/cakes.hpp>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "games/cakes/checks.hpp"
#include "games/cakes/piles.hpp"
#include "games/cakes/solver.hpp"
#include "referee/table.hpp"

namespace arena::cakes {
namespace {

class Cakes : public Game {
  using Method = Player::ArenaBinding::Method;

 public:
  std::string name() const override { return "cakes"; }

  std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t /*seed*/) const override {
    return read_piles(rules);
  }

  bool is_setup(const Setup& setup) const override {
    const std::vector<int>& given = setup.numbers;
    return given.size() == 2 && given[0] >= 1 && given[0] <= pile_limit && (given[1] == 0 || given[1] == 1);
  }

  Result referee(const Setup& setup, Table& table) const override {
    int cakes = setup.numbers[0];
    const auto chooser = static_cast<Side>(setup.numbers[1]);
    Call call{Method::firstmove_call, {{cakes}, {}}};
    table.open(call.arguments);
    const Message* choice = table.ask(chooser, call);
    if (choice == nullptr) return win_for(other(chooser));
    const bool first = choice->numbers[0] == 1;
    table.tell(chooser, [&] { return first ? "chose to move first." : "chose to move second."; });

    call.method = Method::move_call;
    int last = 0;
    for (Side mover = first ? chooser : other(chooser);; mover = other(mover)) {
      if (cakes == 1 && last == 1) {
        table.remark([] {
          return "One cake is left after a 1, so the turn is skipped, and whoever took that 1 eats it.";
        });
        return win_for(mover);
      }
      call.arguments.numbers = {cakes, last};
      const Message* answer = table.ask(mover, call);
      if (answer == nullptr) return win_for(other(mover));
      last = answer->numbers[0];
      cakes -= last;
      table.tell(mover, [&] {
        return cakes == 0 ? fmt::format("took {}, and so ate the poisoned cake.", last)
                          : fmt::format("took {}, leaving {}.", last, cakes);
      });
      if (cakes == 0) return win_for(other(mover));
    }
  }

  std::string objection(const Setup& /*setup*/, const Call& call, const Message& answer) const override {
    if (answer.numbers.size() != 1 || !answer.texts.empty()) return "gave an answer that is not one number.";
    const int take = answer.numbers[0];
    if (call.method == Method::firstmove_call)
      return take == 0 || take == 1 ? "" : "answered neither true nor false.";
    const int cakes = call.arguments.numbers[0];
    const int last = call.arguments.numbers[1];
    if (is_legal(cakes, last, take)) return {};
    std::string why = fmt::format("the opponent had just taken {}", last);
    if (take > cakes) why = "that is more than remain";
    if (take < 1 || take > most_per_turn) why = "a turn takes 1, 2 or 3";
    return fmt::format("took {} with {} left, but {}. Legal moves: {}.", text::counted(take, "cake"), cakes,
                       why, text::joined(legal_moves(cakes, last)));
  }

  Message good_answer(const Setup& /*setup*/, const Call& call) const override {
    const std::vector<int>& given = call.arguments.numbers;
    if (call.method == Method::firstmove_call) return {{mover_wins(given[0], 0) ? 1 : 0}, {}};
    const std::vector<int> winning = winning_moves(given[0], given[1]);
    return {{winning.empty() ? legal_moves(given[0], given[1]).front() : winning.front()}, {}};
  }

  std::string mistake(const Setup& setup, const Call& call, const Message& answer) const override {
    const std::vector<int>& given = call.arguments.numbers;
    if (call.method == Method::firstmove_call) {
      if (answer == good_answer(setup, call)) return {};
      return fmt::format("With {}, whoever moves {} can force a win: firstmove({}) should give {}.",
                         text::counted(given[0], "cake"), mover_wins(given[0], 0) ? "first" : "second",
                         given[0], mover_wins(given[0], 0));
    }
    const std::vector<int> winning = winning_moves(given[0], given[1]);
    if (winning.empty() || std::count(winning.begin(), winning.end(), answer.numbers[0]) == 1) return {};
    return fmt::format("That gave away a won position. In {}, taking {} wins.", describe_call(setup, call),
                       text::joined(winning, " or "));
  }

  std::string describe_setup(const Setup& setup, const Names& names) const override {
    return fmt::format("A pile of {}. {} had the choice of who starts.",
                       text::counted(setup.numbers[0], "cake"), names[static_cast<Side>(setup.numbers[1])]);
  }

  std::string describe_call(const Setup& /*setup*/, const Call& call) const override {
    const std::vector<int>& given = call.arguments.numbers;
    return call.method == Method::firstmove_call ? fmt::format("firstmove(cakes={})", given[0])
                                                 : fmt::format("move(cakes={}, last={})", given[0], given[1]);
  }

  Prompt prompt(const Setup& /*setup*/, const Call& call) const override {
    const std::vector<int>& given = call.arguments.numbers;
    if (call.method == Method::firstmove_call) {
      return {"Take 1, 2 or 3 cakes a turn, but never what the other just took. The last cake is poisoned.\n",
              "Do you want to move first (y/n)?"};
    }
    return {"", fmt::format("{} left. How many do you take ({})?", text::counted(given[0], "cake"),
                            text::joined(legal_moves(given[0], given[1])))};
  }

  Message parse_answer(const Setup& /*setup*/, const Call& call, std::string_view line) const override {
    const std::string word = text::lower(line);
    if (call.method == Method::firstmove_call) {
      if (word == "y" || word == "yes" || word == "first") return {{1}, {}};
      if (word == "n" || word == "no" || word == "second") return {{0}, {}};
      throw InputError("Please answer y or n.");
    }
    const auto take = text::parse_integer(word);
    if (!take || *take != static_cast<int>(*take))
      throw InputError(text::in_quotes(line) + " is not a number of cakes.");
    return {{static_cast<int>(*take)}, {}};
  }

  std::vector<CheckKind> checks() const override { return pile_checks(); }
  const Solver* solver() const override { return &pile_solver(); }
};

}  // namespace

const Game& game() {
  static const Cakes cakes;
  return cakes;
}

}  // namespace arena::cakes
