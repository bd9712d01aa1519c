#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace arena {

// Keys keep their order. Its strings may hold any bytes. Include <nlohmann/json.hpp> to work with one.
using Json = nlohmann::ordered_json;

namespace text {

// On one line, as in {"cakes": [1, 2]}, and safe for a terminal. Stored runs are known by hashes of this
// form.
std::string json_line(const Json& json);

}  // namespace text
}  // namespace arena
