#include "base/text/unicode.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "base/system/errors.hpp"

namespace arena::text {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

struct EncodingFacts {
  Encoding encoding;
  std::string_view mark;
  const char* iconv_name;
  std::size_t unit;
};

// UTF-32 comes before UTF-16, whose mark it begins with.
constexpr std::array encodings{
    EncodingFacts{Encoding::utf8_with_mark, "\xEF\xBB\xBF"sv, "UTF-8", 1},
    EncodingFacts{Encoding::utf32_little, "\xFF\xFE\0\0"sv, "UTF-32LE", 4},
    EncodingFacts{Encoding::utf32_big, "\0\0\xFE\xFF"sv, "UTF-32BE", 4},
    EncodingFacts{Encoding::utf16_little, "\xFF\xFE"sv, "UTF-16LE", 2},
    EncodingFacts{Encoding::utf16_big, "\xFE\xFF"sv, "UTF-16BE", 2},
    EncodingFacts{Encoding::utf8, ""sv, "UTF-8", 1},
    EncodingFacts{Encoding::windows1252, ""sv, "WINDOWS-1252", 1},
    EncodingFacts{Encoding::dos850, ""sv, "CP850", 1},
};

const EncodingFacts& facts_of(Encoding encoding) {
  return *std::ranges::find(encodings, encoding, &EncodingFacts::encoding);
}

// Whatever cannot be converted becomes `substitute`, `unit` bytes at a time.
std::string convert(std::string_view bytes, const char* from, const char* to, std::size_t unit,
                    std::string_view substitute) {
  iconv_t opened = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    fail_machine(std::string("cannot convert text from ") + from);
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string converted;
  std::array<char, 16384> buffer{};
  char* input = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    char* output = buffer.data();
    std::size_t room = buffer.size();
    const bool stuck = iconv(opened, &input, &left, &output, &room) == SIZE_MAX && errno != E2BIG;
    converted.append(buffer.data(), output);
    if (stuck) {
      converted += substitute;
      input += std::min(unit, left);
      left -= std::min(unit, left);
    }
  }
  return converted;
}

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

Encoding guess_encoding(std::string_view bytes) {
  for (const EncodingFacts& facts : encodings) {
    if (!facts.mark.empty() && bytes.starts_with(facts.mark)) return facts.encoding;
  }
  // Without a mark, UTF-16 shows in the zero bytes beside its digits and Latin letters.
  const std::string_view start = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (zeros[1] > start.size() / 4 && zeros[0] < zeros[1] / 4) return Encoding::utf16_little;
  if (zeros[0] > start.size() / 4 && zeros[1] < zeros[0] / 4) return Encoding::utf16_big;
  return is_utf8(bytes) ? Encoding::utf8 : Encoding::windows1252;
}

std::string_view byte_order_mark(Encoding encoding) { return facts_of(encoding).mark; }

bool is_wide(Encoding encoding) { return facts_of(encoding).unit > 1; }

std::string decode(std::string_view bytes, Encoding encoding) {
  const EncodingFacts& facts = facts_of(encoding);
  if (bytes.starts_with(facts.mark)) bytes.remove_prefix(facts.mark.size());
  if (encoding == Encoding::utf8) return std::string(bytes);
  if (encoding == Encoding::utf8_with_mark) return valid_utf8(bytes);
  return convert(bytes, facts.iconv_name, "UTF-8", facts.unit, replacement_character);
}

std::string encode(std::string_view utf8, Encoding encoding) {
  const EncodingFacts& facts = facts_of(encoding);
  return std::string(facts.mark) + convert(utf8, "UTF-8", facts.iconv_name, 1, facts.unit == 1 ? "?" : "");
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
