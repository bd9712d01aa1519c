#pragma once

#include <vector>

#include "base/config/value.hpp"
#include "base/text/json.hpp"

// A rule such as the piles of cakes, written as 12, [12, 13] or {from: 1, to: 40}.
namespace arena {

std::vector<int> read_number_list(const config::Value& value, int least, int most);
Json number_list_json(const std::vector<int>& numbers);

}  // namespace arena
