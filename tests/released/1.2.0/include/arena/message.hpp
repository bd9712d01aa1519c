// What a game's calls and answers are made of. Needed to add a game, never to write a bot.
#pragma once

#include <arena/abi.h>

#include <cstddef>
#include <string>
#include <vector>

namespace arena {

struct Message {
  std::vector<int> numbers;
  std::vector<std::string> texts;

  friend bool operator==(const Message& a, const Message& b) {
    return a.numbers == b.numbers && a.texts == b.texts;
  }
};

namespace detail {

// Fills `message` in place, so that its storage serves call after call.
inline void unpack(const arena_message& packed, Message& message) {
  message.numbers.assign(packed.numbers, packed.numbers + packed.number_count);
  message.texts.clear();
  for (std::size_t start = 0, end = 0; end < packed.texts_size; ++end) {
    if (packed.texts[end] != '\0') continue;
    message.texts.emplace_back(packed.texts + start, end - start);
    start = end + 1;
  }
}

// The result points into `message` and `texts`.
inline arena_message pack(const Message& message, std::string& texts) {
  texts.clear();
  for (const std::string& text : message.texts) {
    for (const char letter : text) texts += letter == '\0' ? '?' : letter;
    texts += '\0';
  }
  return {message.numbers.data(), texts.data(), static_cast<uint32_t>(message.numbers.size()),
          static_cast<uint32_t>(texts.size())};
}

}  // namespace detail
}  // namespace arena
