#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace arena {

enum class Format { table, json, csv };

// Where results go, and in what form.
struct Output {
  Format format = Format::table;
  bool has_colour = false;
  std::function<void(std::string_view)> write{};
};

namespace text {

enum class Style { bold = 1, faint = 2, bad = 31, good = 32 };  // as terminals number them

inline std::string styled(const std::string& words, Style style, bool has_colour) {
  return has_colour && !words.empty()
             ? "\x1b[" + std::to_string(static_cast<int>(style)) + 'm' + words + "\x1b[0m"
             : words;
}

}  // namespace text
}  // namespace arena
