#include "referee/plans.hpp"

#include <fmt/core.h>

#include "base/text/words.hpp"

namespace arena {

std::vector<std::string> rejection_warnings(const std::vector<RejectedRow>& rejected) {
  constexpr std::size_t listed = 10;
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < std::min(listed, rejected.size()); ++i) {
    warnings.push_back(fmt::format("{}:{}: this row is left out: {}", rejected[i].file, rejected[i].line,
                                   rejected[i].reason));
  }
  if (rejected.size() > listed) {
    warnings.push_back(
        fmt::format("{} were left out in all; `arena run --format json` lists each under \"rejected\"",
                    text::counted(std::ssize(rejected), "row")));
  }
  return warnings;
}

}  // namespace arena
