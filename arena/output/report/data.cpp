#include "output/report/data.hpp"

#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena::page {

std::string excerpt(std::string_view bytes, std::size_t most_bytes) {
  std::size_t end = std::min(bytes.size(), most_bytes);
  const auto continues_a_character = [](char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; };
  while (end > 0 && end < bytes.size() && continues_a_character(bytes[end])) --end;
  return text::printable_lines(bytes.substr(0, end)) + (end < bytes.size() ? "…" : "");
}

std::string embedded(const Json& json) {
  return text::replaced(json.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
}

}  // namespace arena::page
