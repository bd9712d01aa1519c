#include "exploration/turns.hpp"

namespace arena {

std::string key_of(const Message& value) {
  std::string key;
  const auto add = [&](unsigned number) {
    for (; number >= 128; number >>= 7) key += static_cast<char>(number | 128);
    key += static_cast<char>(number);
  };
  add(static_cast<unsigned>(value.numbers.size()));
  for (const int number : value.numbers) add(static_cast<unsigned>(number) + 1);  // -1 is common
  for (const std::string& text : value.texts) key.append(text) += '\0';
  return key;
}

}  // namespace arena
