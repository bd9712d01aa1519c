#include "platforms/student.hpp"

#include <utf8proc.h>

#include <algorithm>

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

bool is_same_person(std::string_view one, std::string_view other) {
  std::vector<std::string> fewer = words_of_name(one);
  std::vector<std::string> more = words_of_name(other);
  if (fewer.size() > more.size()) fewer.swap(more);
  if (fewer.empty()) return false;
  // The family name may stand first or last.
  const std::string joined = text::joined(fewer, "");
  const std::string whole = text::joined(more, "");
  if (joined.size() == whole.size() && (whole + whole).find(joined) != std::string::npos) return true;
  return std::ranges::all_of(fewer,
                             [&](const std::string& word) { return std::ranges::count(more, word) > 0; });
}

bool is_known_as_one(const Student& one, const Student& other) {
  if (!one.email.empty() && !other.email.empty()) return text::lower(one.email) == text::lower(other.email);
  return words_of_name(one.name) == words_of_name(other.name);
}

bool may_be_renamed(const Student& one, const Student& other) {
  return (one.email.empty() || other.email.empty()) && is_same_person(one.name, other.name) &&
         std::min(words_of_name(one.name).size(), words_of_name(other.name).size()) > 1;
}

bool is_blind_name(std::string_view name) { return name == "Participant"; }

}  // namespace arena
