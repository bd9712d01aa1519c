#include "referee/check.hpp"

#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"

namespace arena {

std::uint64_t game_seed(std::uint64_t rubric_seed, std::int64_t game) {
  return Digest().add("check").add(rubric_seed).add(static_cast<std::uint64_t>(game)).number();
}

std::string count_summary(const Finding& finding, std::int64_t tried, std::string_view noun) {
  if (tried < finding.total)
    return fmt::format("Stopped at {} {} of {}, the first that failed.", noun, tried, finding.total);
  return fmt::format("Right in {} of {}.", finding.passed, text::counted(finding.total, noun));
}

}  // namespace arena
