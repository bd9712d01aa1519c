#include "base/text/unicode.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"

namespace arena::text {
namespace {

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
constexpr char16_t byte_order_mark = u'\uFEFF';

// Every file that is read has a limit far below ICU's.
std::int32_t size_for_icu(std::string_view bytes) { return static_cast<std::int32_t>(bytes.size()); }

std::string mapped(std::string_view bytes, int options) {
  std::string valid = valid_utf8(bytes);
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()),
                                 static_cast<utf8proc_ssize_t>(valid.size()), &result,
                                 static_cast<utf8proc_option_t>(options));
  if (size >= 0) valid.assign(reinterpret_cast<const char*>(result), static_cast<std::size_t>(size));
  std::free(result);
  return valid;
}

std::size_t character_width(int code) {
  return code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
}

}  // namespace

Character first_character(std::string_view bytes) {
  utf8proc_int32_t code = -1;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                     static_cast<utf8proc_ssize_t>(bytes.size()), &code);
  return size > 0 ? Character{code, static_cast<std::size_t>(size)} : Character{-1, 1};
}

Encoding encoding_of(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name = ucnv_detectUnicodeSignature(bytes.data(), size_for_icu(bytes), nullptr, &status);
  // ICU knows rarer marks too, such as UTF-7's "+/v", with which ordinary text may begin.
  static constexpr std::array<std::string_view, 5> usual{"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                                                         "UTF-32BE"};
  const bool is_usual = name != nullptr && std::ranges::count(usual, name) > 0;
  return is_usual ? Encoding{name, true} : Encoding{};
}

std::string decode(std::string_view bytes) {
  const Encoding encoding = encoding_of(bytes);
  const icu::UnicodeString letters(bytes.data(), size_for_icu(bytes), encoding.name.c_str());
  std::string utf8;
  return letters.tempSubString(encoding.has_mark ? 1 : 0).toUTF8String(utf8);
}

std::string decode_exactly(std::string_view bytes, const std::string& file_name) {
  const bool is_plain = encoding_of(bytes).is_utf8();
  const auto is_text = [&](std::string_view part) {
    return part.find('\0') == std::string_view::npos &&
           (is_plain ? is_utf8(part) : part.find(replacement_character) == std::string_view::npos);
  };
  std::string decoded = decode(bytes);
  const std::string_view utf8 = is_plain ? bytes : decoded;
  if (is_text(utf8)) return decoded;
  const std::vector<std::string_view> all = lines(utf8);
  const auto line = std::ranges::find_if_not(all, is_text);
  throw InputError(fmt::format(
      "{}:{}: this line is not text in UTF-8, so its letters cannot be known: {}. Save the file as UTF-8; in "
      "Excel, choose \"CSV UTF-8\"",
      file_name, line - all.begin() + 1, in_quotes(*line)));
}

std::string encode(std::string_view utf8, const Encoding& encoding) {
  icu::UnicodeString letters = icu::UnicodeString::fromUTF8({utf8.data(), size_for_icu(utf8)});
  if (encoding.has_mark) letters.insert(0, byte_order_mark);
  const char* name = encoding.name.c_str();
  std::string bytes(static_cast<std::size_t>(letters.extract(0, letters.length(), nullptr, 0, name)), '\0');
  letters.extract(0, letters.length(), bytes.data(), static_cast<std::uint32_t>(bytes.size()), name);
  return bytes;
}

bool is_utf8(std::string_view bytes) {
  unsigned all_bits = 0;
  for (const char byte : bytes) all_bits |= static_cast<unsigned char>(byte);
  if (all_bits < 0x80) return true;
  bool valid = true;
  for_each_character(bytes, [&](int code, std::string_view) { valid = valid && code >= 0; });
  return valid;
}

std::string valid_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  std::string valid;
  for_each_character(
      bytes, [&](int code, std::string_view part) { valid += code < 0 ? replacement_character : part; });
  return valid;
}

std::string composed(std::string_view bytes) { return mapped(bytes, UTF8PROC_STABLE | UTF8PROC_COMPOSE); }

std::string without_case_or_accents(std::string_view bytes) {
  return mapped(bytes, UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
}

std::size_t display_width(std::string_view utf8) {
  std::size_t width = 0;
  for_each_character(utf8, [&](int code, std::string_view) { width += character_width(code); });
  return width;
}

std::string shortened(std::string_view utf8, std::size_t width) {
  if (display_width(utf8) <= width) return std::string(utf8);
  std::string beginning;
  std::size_t used = 0;
  for_each_character(utf8, [&](int code, std::string_view part) {
    used += character_width(code);
    if (used < width) beginning += part;
  });
  return beginning + "…";
}

}  // namespace arena::text
