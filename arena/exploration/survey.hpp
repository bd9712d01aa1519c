#pragma once

#include "exploration/explorer.hpp"

namespace arena {

// The body of a check that looks for one flaw in a row of cases, such as piles or openings. A case has a
// trial for each seat, and passes if none shows the flaw.
class Survey {
 public:
  struct Cases {
    std::int64_t count = 0;
    const char* noun = "";
    std::function<std::vector<Trial>(std::int64_t index)> trials_of;
    std::int64_t most_moves = std::numeric_limits<std::int64_t>::max();  // later cases do not count
  };
  struct Account : Effort {
    std::int64_t cases_covered = 0;  // tried, or stood for
    std::int64_t cases_idle = 0;     // of those, the ones that gave the bot no chance to show the flaw
    std::int64_t cases_sampled = 0;  // as the bot answered a replayed line differently
  };

  Survey(const Turns& turns, BotUnderTest& bot, Flaw flaw) : bot_(bot), flaw_(flaw), explorer_(turns, bot) {}

  // All but its coverage, which the game words from account().
  Finding walk(const Cases& cases);
  const Account& account() const { return account_; }
  std::optional<Failure> explain_first_fault();

  // Several tests need the same games, which are played once.
  const Exploration& explored(const Trial& trial);

 private:
  bool passes(const std::vector<Trial>& trials, std::int64_t weight, Finding& finding);
  Failure explain(const Trial& trial, const GameRecord& record);

  BotUnderTest& bot_;
  Flaw flaw_;
  Explorer explorer_;
  Account account_;
  std::optional<std::pair<Trial, GameRecord>> first_fault_;
};

}  // namespace arena
