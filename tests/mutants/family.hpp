// The mutants of one game's bot.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mutants/bots/flaw.hpp"

namespace mutant {

class Family {
 public:
  explicit Family(std::string game) : game_(std::move(game)) {}

  // A mutant for each number, with the effects in turn.
  void add(const std::string& kind, int trigger, const std::vector<int>& firsts,
           const std::vector<Effect>& effects = {Effect::weak}, int second = 0);

  // For flaws beyond what the rubric says that it covers. Survivors are reported, but fail no test.
  void add_uncovered(const std::string& kind, int trigger, const std::vector<int>& firsts, int second = 0);

  // Sets aside those for which `goes_wrong`, a search in this process, is false. Grades the rest under the
  // bundled rubric, prints a table by kind, and fails the test for each that gets full marks.
  void judge(const std::function<bool()>& goes_wrong, int least_reachable) const;

 private:
  struct Mutant {
    std::string kind;
    Flaw flaw;
    bool is_covered = true;
  };

  std::string game_;
  std::vector<Mutant> mutants_;
};

std::vector<int> from_to(int least, int most, int step = 1);

inline const std::vector<Effect> undefined_effects{Effect::past_vector, Effect::past_string,
                                                   Effect::past_array,  Effect::overflow,
                                                   Effect::no_return,   Effect::null_pointer};

}  // namespace mutant
