#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// All text within the arena is UTF-8. Other encodings are converted here, and nowhere else.
namespace arena::text {

enum class Encoding {
  utf8,
  utf8_with_mark,
  utf16_little,
  utf16_big,
  utf32_little,
  utf32_big,
  windows1252,
  dos850
};

// How a person's file was saved: by its byte-order mark, else by its bytes.
Encoding guess_encoding(std::string_view bytes);

std::string_view byte_order_mark(Encoding encoding);
bool is_wide(Encoding encoding);  // UTF-16 or UTF-32

// Bytes as valid UTF-8, without the byte-order mark. Those said to be plain `utf8` are taken as they are.
std::string decode(std::string_view bytes, Encoding encoding);
inline std::string decode(std::string_view bytes) { return decode(bytes, guess_encoding(bytes)); }

// Valid UTF-8 in the given encoding, with a mark where the encoding has one.
std::string encode(std::string_view utf8, Encoding encoding);

bool is_utf8(std::string_view bytes);

// Each byte that is not part of valid UTF-8 becomes U+FFFD.
std::string valid_utf8(std::string_view bytes);

// Valid UTF-8 with accents composed (NFC), so that names from macOS equal those from elsewhere.
std::string composed(std::string_view bytes);

// Valid UTF-8, for comparing names.
std::string without_case_or_accents(std::string_view bytes);

// How many terminal columns the text fills.
std::size_t display_width(std::string_view utf8);

// The longest beginning that fits the width, ending in an ellipsis if anything was cut.
std::string shortened(std::string_view utf8, std::size_t width);

struct Character {
  int code;
  std::size_t size;
};
Character first_character(std::string_view bytes);

// Calls visit(code point, its bytes) for each character. An invalid byte has the code point -1.
template <class Visit>
void for_each_character(std::string_view bytes, Visit visit) {
  while (!bytes.empty()) {
    const Character character =
        bytes[0] > 0 && bytes[0] < 127 ? Character{bytes[0], 1} : first_character(bytes);
    visit(character.code, bytes.substr(0, character.size));
    bytes.remove_prefix(character.size);
  }
}

}  // namespace arena::text
