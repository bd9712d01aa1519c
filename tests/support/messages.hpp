#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "base/system/errors.hpp"

namespace arena::test {

// CHECK(output == Has{"part"}) shows the whole text when the part is not in it.
struct Has {
  std::string part;

  friend bool operator==(std::string_view text, const Has& has) {
    return text.find(has.part) != std::string_view::npos;
  }
  friend bool operator!=(std::string_view text, const Has& has) { return !(text == has); }
  friend std::ostream& operator<<(std::ostream& stream, const Has& has) {
    return stream << "…" << has.part << "…";
  }
};

// The first that plays a case again.
inline std::string printed_command(const std::string& text) {
  const std::size_t start = text.find("arena replay --bot");
  REQUIRE_MESSAGE(start != std::string::npos, text);
  return text.substr(start, text.find('\n', start) - start);
}

// For words that may be wrapped anywhere.
inline std::string unwrapped(const std::string& text) {
  std::string line;
  for (const char letter : text) {
    if (letter != ' ' && letter != '\n')
      line += letter;
    else if (!line.ends_with(' '))
      line += ' ';
  }
  return line;
}

// The message of the InputError that `action` throws.
template <class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  FAIL_CHECK("nothing was refused");
  return "";
}

}  // namespace arena::test
