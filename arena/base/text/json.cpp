#include "base/text/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"

namespace arena::text {

std::string json_line(const Json& json) {
  // The library puts spaces only where it also breaks lines, and no line breaks within a string.
  std::string line;
  for_each_character(json.dump(0, ' ', false, Json::error_handler_t::replace),
                     [&](int code, std::string_view part) {
                       if (code == '\n') {
                         if (line.back() == ',') line += ' ';
                       } else if (is_unprintable(code)) {
                         line += fmt::format("\\u{:04x}", code);
                       } else {
                         line += part;
                       }
                     });
  return line;
}

}  // namespace arena::text
