#include "games/cakes/game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "referee/typed_game.hpp"

namespace arena::cakes {
namespace {

struct Cakes {
  using Setup = Pile;
  using Calls = cakes::Calls;
  static constexpr Traits traits{.name = "cakes", .symmetric = true, .telling_method = "firstmove"};
  static constexpr auto checks = pile_checks;
  static constexpr auto solver = pile_solver;
  static constexpr auto largest_made_up = largest_in_checks;

  // Its checks ignore the rules.
  static Json largest_under(const config::Value& rules, std::uint64_t /*seed*/, bool is_games_check) {
    return is_games_check ? Json() : read_piles(rules)->settings();
  }

  static auto read_rules(const config::Value& rules, std::uint64_t /*seed*/) { return read_piles(rules); }
  static bool is_setup(const Pile& pile) {
    return pile.cakes >= 1 && pile.cakes <= pile_limit && (pile.chooser == 0 || pile.chooser == 1) &&
           (pile.last.empty() ||
            (pile.last.size() == 1 && pile.last[0] >= 1 && pile.last[0] <= most_per_turn));
  }
  static Pile swap_sides(const Pile& pile) { return {pile.cakes, 1 - pile.chooser, pile.last}; }

  static Pile after_random_moves(Pile pile, int count, Random& random) {
    for (; count > 0; --count) {
      std::vector<int> takes = legal_moves(pile.cakes, pile.last.empty() ? 0 : pile.last[0]);
      std::erase_if(takes, [&](int take) { return pile.cakes - take < 2; });
      if (takes.empty()) break;
      pile.last = {takes[random() % takes.size()]};
      pile.cakes -= pile.last[0];
    }
    return pile;
  }

  static Result referee(const Pile& pile, Table& table) {
    const auto chooser = static_cast<Side>(pile.chooser);
    table.open(pile.cakes);
    Side mover = chooser;
    if (pile.last.empty()) {
      const std::optional<bool> first = table.ask(chooser, FirstMove{pile.cakes});
      if (!first) return win_for(other(chooser));
      table.tell(chooser, [&] { return *first ? "chose to move first." : "chose to move second."; });
      if (!*first) mover = other(chooser);
    }

    for (Move now{pile.cakes, pile.last.empty() ? 0 : pile.last[0]};; mover = other(mover)) {
      if (now.cakes == 1 && now.last == 1) {
        table.remark([] {
          return "One cake is left after a 1, so the turn is skipped, and whoever took that 1 eats it.";
        });
        return win_for(mover);
      }
      const std::optional<int> take = table.ask(mover, now);
      if (!take) return win_for(other(mover));
      now = {now.cakes - *take, *take};
      table.tell(mover, [&] {
        return now.cakes == 0 ? fmt::format("took {}, and so ate the poisoned cake.", *take)
                              : fmt::format("took {}, leaving {}.", *take, now.cakes);
      });
      if (now.cakes == 0) return win_for(other(mover));
    }
  }

  static std::string why_illegal(const Pile& /*pile*/, FirstMove /*call*/, bool /*first*/) { return {}; }
  static std::string why_illegal(const Pile& /*pile*/, Move now, int take) {
    if (is_legal(now.cakes, now.last, take)) return {};
    std::string why = fmt::format("the opponent had just taken {}", now.last);
    if (take > now.cakes) why = "that is more than remain";
    if (take < 1 || take > most_per_turn) why = "a turn takes 1, 2 or 3";
    return fmt::format("took {} with {} left, but {}. Legal moves: {}.", text::counted(take, "cake"),
                       now.cakes, why, text::joined(legal_moves(now.cakes, now.last)));
  }

  static bool good_answer(const Pile& pile, FirstMove /*call*/) { return mover_wins(pile.cakes, 0); }
  static int good_answer(const Pile& /*pile*/, Move now) {
    const std::vector<int> winning = winning_moves(now.cakes, now.last);
    return winning.empty() ? legal_moves(now.cakes, now.last).front() : winning.front();
  }

  static std::string mistake(const Pile& pile, FirstMove /*call*/, bool first) {
    if (first == mover_wins(pile.cakes, 0)) return {};
    return fmt::format("With {}, whoever moves {} can force a win: firstmove({}) should give {}.",
                       text::counted(pile.cakes, "cake"), first ? "second" : "first", pile.cakes, !first);
  }
  static std::string mistake(const Pile& /*pile*/, Move now, int take) {
    const std::vector<int> winning = winning_moves(now.cakes, now.last);
    if (winning.empty() || std::ranges::count(winning, take) == 1) return {};
    return fmt::format("That gave away a won position. In {}, taking {} wins.", written_out(now),
                       text::joined(winning, " or "));
  }

  static std::optional<Call> skipped_call(const Pile& pile, Side side) {
    if (pile.last.empty() && static_cast<Side>(pile.chooser) == side) return std::nullopt;
    return Call{FirstMove::method, encode(FirstMove{pile.cakes})};
  }

  static std::string describe_setup(const Pile& pile, const Names& names) {
    if (!pile.last.empty()) {
      return fmt::format("Random moves left {}, and the last took {}. {} began.",
                         text::counted(pile.cakes, "cake"), pile.last[0],
                         names[static_cast<Side>(pile.chooser)]);
    }
    return fmt::format("A pile of {}. {} had the choice of who starts.", text::counted(pile.cakes, "cake"),
                       names[static_cast<Side>(pile.chooser)]);
  }

  static Prompt prompt(const Pile& /*pile*/, FirstMove /*call*/) {
    return {"Take 1, 2 or 3 cakes a turn, but never what the other just took. The last cake is poisoned.\n",
            "Do you want to move first (y/n)?"};
  }
  static Prompt prompt(const Pile& /*pile*/, Move now) {
    return {"", fmt::format("{} left. How many do you take ({})?", text::counted(now.cakes, "cake"),
                            text::joined(legal_moves(now.cakes, now.last)))};
  }

  static bool parse_answer(const Pile& /*pile*/, FirstMove /*call*/, std::string_view line) {
    const std::string word = text::lower(line);
    if (word == "y" || word == "yes" || word == "first") return true;
    if (word == "n" || word == "no" || word == "second") return false;
    throw InputError("Please answer y or n.");
  }
  static int parse_answer(const Pile& /*pile*/, Move /*now*/, std::string_view line) {
    const auto take = text::parse_integer(line);
    if (!take || *take != static_cast<int>(*take))
      throw InputError(text::in_quotes(line) + " is not a number of cakes.");
    return static_cast<int>(*take);
  }
};

}  // namespace

const Game& game() {
  static const GameOf<Cakes> cakes;
  return cakes;
}

}  // namespace arena::cakes
