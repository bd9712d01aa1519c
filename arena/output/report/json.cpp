#include "output/report/json.hpp"

#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena::page {

std::string json_text(std::string_view bytes, std::size_t most_bytes) {
  std::size_t end = std::min(bytes.size(), most_bytes);
  const auto continues_a_character = [](char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; };
  while (end > 0 && end < bytes.size() && continues_a_character(bytes[end])) --end;
  return without_markup(
      text::json_string(text::printable_lines(bytes.substr(0, end)) + (end < bytes.size() ? "…" : "")));
}

std::string without_markup(std::string_view json) {
  std::string safe;
  for (const char letter : json) {
    if (letter == '<') {
      safe += "\\u003c";
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string json_list(const std::vector<std::string>& items) { return '[' + text::joined(items, ",") + ']'; }
std::string json_list(const std::vector<int>& numbers) { return '[' + text::joined(numbers, ",") + ']'; }

std::size_t JsonSet::place_of(std::string item) {
  const auto [entry, is_new] = places_.try_emplace(std::move(item), places_.size());
  if (is_new) items_.append(items_.empty() ? "" : ",").append(entry->first);
  return entry->second;
}

}  // namespace arena::page
