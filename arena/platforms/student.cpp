#include "platforms/student.hpp"

#include <utf8proc.h>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena {

std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words(1);
  text::for_each_character(text::without_case_or_accents(name), [&](int code, std::string_view bytes) {
    const char kind = utf8proc_category_string(code)[0];
    if (kind == 'L' || kind == 'N') words.back() += bytes;
    if (kind == 'Z' || code == ',' || code == '-' || code == '_') words.emplace_back();
  });
  std::erase(words, "");
  return words;
}

bool is_known_as_one(const Student& one, const Student& other) {
  if (!one.email.empty() && !other.email.empty()) return text::lower(one.email) == text::lower(other.email);
  return words_of_name(one.name) == words_of_name(other.name);
}

}  // namespace arena
