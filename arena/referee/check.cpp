#include "referee/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "referee/story.hpp"

namespace arena {

std::uint64_t game_seed(std::uint64_t rubric_seed, std::int64_t game) {
  return Digest().add("check").add(rubric_seed).add(static_cast<std::uint64_t>(game)).number();
}

std::string count_summary(const Finding& finding, std::int64_t tried, std::string_view noun) {
  if (tried < finding.total)
    return fmt::format("Stopped at {} {} of {}, the first that failed.", noun, tried, finding.total);
  return fmt::format("Right in {} of {}.", finding.passed, text::counted(finding.total, noun));
}

Failure explain_game(const Game& game, const Setup& setup, const GameRecord& record, Side side,
                     std::uint64_t seed, const Limits& limits) {
  constexpr std::ptrdiff_t steps_shown = 8;
  const Names names = feedback_names(side);
  const std::vector<Step> steps = retell(game, setup, record);
  const bool faulted = record.faults[side].has_value();
  const auto wrong = std::find_if(steps.begin(), steps.end(), [&](const Step& step) {
    return step.side == side && (faulted ? step.is_fault : !step.mistake.empty());
  });

  std::string account = text::printable(game.describe_setup(setup, names)) + '\n';
  const std::ptrdiff_t skipped = std::max<std::ptrdiff_t>(0, wrong - steps.begin() - steps_shown);
  if (skipped > 0) account += "  … (the replay shows the earlier moves)\n";
  for (auto step = steps.begin() + skipped; step != wrong; ++step) {
    account += fmt::format("  {}\n", text::printable(sentence(*step, names)));
  }
  if (faulted) {
    account += describe_fault(names[side], *record.faults[side]);
  } else if (wrong != steps.end()) {
    account += text::printable(sentence(*wrong, names)) + '\n' + text::printable(wrong->mistake) + '\n';
  } else {
    account += verdict(record.result, names) + '\n';
  }
  return {account, case_of(game, setup, record, side, seed, limits), faulted || wrong != steps.end()};
}

}  // namespace arena
