#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "exploration/survey.hpp"
#include "games/cakes/game.hpp"
#include "games/cakes/trials.hpp"

namespace arena::cakes {
namespace {

struct PileCheck {
  std::vector<Role> roles;
  Flaw flaw;
  int lines_up_to = 40;
  int positions_up_to = 100;
  std::uint64_t seed = 0;

  Trial trial(int pile, Role role) const {
    const Coverage coverage = pile <= lines_up_to ? Coverage::every_line : Coverage::every_position;
    return trial_of(pile, role, coverage, game_seed(seed, pile));
  }

  // Each role's odd piles are one part, and its even piles another. That is the same on any machine, so the
  // marks are too.
  void explore_ahead(BotUnderTest& bot) const {
    bot.work_ahead(2 * roles.size(), [&](std::size_t part, BotUnderTest& copy) {
      Survey survey(turns(), copy, flaw);
      const Role role = roles[part / 2];
      const int smallest = part % 2 == 0 ? 2 : 1;
      for (int pile = smallest; pile <= std::max(lines_up_to, positions_up_to); pile += 2) {
        if (survey.explored(trial(pile, role)).showing(flaw) && copy.may_stop_early()) return;
      }
    });
  }

  std::string covered(const Survey::Account& all) const {
    const auto piles_tried = static_cast<int>(all.cases_covered);
    const int by_line = std::min(piles_tried, lines_up_to);
    std::string account = fmt::format(
        "{} {}: every line of the opponent for piles 1 to {}", text::counted(all.games, "game"),
        roles.size() == 1 ? "as the chooser" : "as the chooser and in both forced seats", by_line);
    if (piles_tried > by_line) {
      account += fmt::format(", and every position that the bot can be led to for piles {} to {}",
                             by_line + 1, piles_tried);
    }
    if (all.cases_sampled == 0) return account + '.';
    return account + fmt::format(
                         "; except that on {} the bot answered a replayed line differently, so a sample of "
                         "games was played there instead, with no penalty.",
                         text::counted(all.cases_sampled, "pile"));
  }

  Finding operator()(BotUnderTest& bot) const {
    explore_ahead(bot);
    const auto in_each_role = [&](std::int64_t index) {
      std::vector<Trial> trials;
      trials.reserve(roles.size());
      for (const Role role : roles) trials.push_back(trial(static_cast<int>(index) + 1, role));
      return trials;
    };
    Survey survey(turns(), bot, flaw);
    Finding finding = survey.walk({std::max(lines_up_to, positions_up_to), "pile", in_each_role});
    finding.coverage = "Played " + covered(survey.account());
    if (finding.failure) finding.coverage += " A pile may be left early once it has failed.";
    return finding;
  }
};

PileCheck read_depths(const config::Value& test, PileCheck check) {
  if (const auto most = test.find("positions_up_to")) {
    check.positions_up_to = most->small_integer(1, 1000);
    check.lines_up_to = std::min(check.lines_up_to, check.positions_up_to);
  }
  if (const auto most = test.find("lines_up_to")) check.lines_up_to = most->small_integer(1, 60);
  return check;
}

CheckKind pile_check(const std::string& name, const PileCheck& defaults) {
  return {name, {"lines_up_to", "positions_up_to"}, [defaults](const CheckSettings& settings) -> Check {
            PileCheck check = read_depths(settings.test, defaults);
            check.seed = settings.seed;
            return check;
          }};
}

// The build with run-time checks is slow, so it gets fewer lines. A bot need not be ready for large piles
// unless the test names them.
CheckKind games_for_run_time_checks(const std::vector<Role>& roles) {
  const CheckKind small = pile_check(undefined_behaviour_check, {roles, Flaw::fault, 30});
  return {small.name,
          {"lines_up_to", "positions_up_to", "up_to"},
          [small](const CheckSettings& settings) -> Check {
            if (!settings.test.find("up_to")) return small.read(settings);
            return [first = small.read(settings), second = read_large_piles(settings, 0)](BotUnderTest& bot) {
              Finding finding = first(bot);
              const Finding large = second(bot);
              finding.coverage += ' ' + large.coverage;
              if (large.failure) finding.failure = large.failure;
              return finding;
            };
          }};
}

}  // namespace

std::vector<CheckKind> pile_checks() {
  const std::vector every_role{Role::chooser, Role::forced_first, Role::forced_second};
  return {pile_check("wins_as_chooser", {{Role::chooser}, Flaw::lost_win}),
          pile_check("legal", {every_role, Flaw::fault}),
          pile_check("converts_wins", {every_role, Flaw::lost_win}),
          {"large_piles",
           {"up_to", "seeds"},
           [](const CheckSettings& settings) { return read_large_piles(settings, 8000); }},
          games_for_run_time_checks(every_role)};
}

Json largest_in_checks(const std::string& check, const config::Value& test) {
  const auto up_to = test.find("up_to");
  const int large = up_to ? up_to->small_integer(1, pile_limit) : 0;
  if (check == "large_piles") return {{"cakes", up_to ? large : usual_largest_pile}};
  const PileCheck small = read_depths(test, {});
  return {{"cakes", std::max({large, small.positions_up_to, small.lines_up_to})}};
}

}  // namespace arena::cakes
