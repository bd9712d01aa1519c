// What a game's calls and answers are made of. Needed to add a game, never to write a bot.
#pragma once

#if defined(int)
#error "Remove `#define int ...`: it changes the arena's own types too. Write `long long` where you need it."
#undef int
#endif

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

// These are templates so that a bot that does not use them builds faster.
namespace detail {

// Fills `message` in place, so that its storage serves call after call.
template <class = void>
void unpack(const arena_message& packed, Message& message) {
  message.numbers.assign(packed.numbers, packed.numbers + packed.number_count);
  std::size_t count = 0;
  for (std::size_t start = 0; start < packed.texts_size; start += message.texts[count++].size() + 1) {
    const void* end = __builtin_memchr(packed.texts + start, '\0', packed.texts_size - start);
    if (end == nullptr) break;
    if (count == message.texts.size()) message.texts.emplace_back();
    message.texts[count].assign(
        packed.texts + start, static_cast<std::size_t>(static_cast<const char*>(end) - packed.texts) - start);
  }
  while (message.texts.size() > count) message.texts.pop_back();
}

// The result points into `message` and `texts`.
template <class = void>
arena_message pack(const Message& message, std::string& texts) {
  texts.clear();
  for (const std::string& text : message.texts) {
    const std::size_t start = texts.size();
    texts.append(text.c_str(), text.size() + 1);
    for (std::size_t zero = 0; (zero = text.find('\0', zero)) != std::string::npos;)
      texts[start + zero++] = '?';
  }
  return {message.numbers.data(), texts.data(), static_cast<uint32_t>(message.numbers.size()),
          static_cast<uint32_t>(texts.size())};
}

}  // namespace detail
}  // namespace arena
