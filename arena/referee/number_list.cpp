#include "referee/number_list.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace arena {

std::vector<int> read_number_list(const config::Value& value, int least, int most) {
  constexpr std::int64_t longest_range = 1'000'000;
  std::vector<int> numbers;
  if (value.is_map()) {
    value.allow_keys({"from", "to"});
    const std::int64_t from = value.at("from").integer(least, most);
    const std::int64_t to =
        value.at("to").integer(from, std::min<std::int64_t>(most, from + longest_range - 1));
    for (std::int64_t number = from; number <= to; ++number) numbers.push_back(static_cast<int>(number));
  } else {
    for (const config::Value& item : value.one_or_more()) numbers.push_back(item.small_integer(least, most));
  }
  return numbers;
}

Json number_list_json(const std::vector<int>& numbers) {
  const auto has_gap = [](std::int64_t number, int next) { return next != number + 1; };
  if (numbers.size() < 2 || std::ranges::adjacent_find(numbers, has_gap) != numbers.end()) return numbers;
  return {{"from", numbers.front()}, {"to", numbers.back()}};
}

}  // namespace arena
