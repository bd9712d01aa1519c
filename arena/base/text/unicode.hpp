#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// All text within the arena is UTF-8. Other encodings are converted here, and nowhere else.
namespace arena::text {

// A file is UTF-8 unless a byte-order mark says otherwise. Nothing is guessed: the bytes of a code page do
// not tell which it is, and detectors misread short lists of names, even those in UTF-8.
struct Encoding {
  std::string name = "UTF-8";
  bool has_mark = false;

  bool is_utf8() const { return name == "UTF-8"; }
};

Encoding encoding_of(std::string_view bytes);

// Bytes as valid UTF-8, without the byte-order mark. What is not in their encoding shows as U+FFFD.
std::string decode(std::string_view bytes);

// The same where every letter counts. Zero bytes, or those of a code page, are an InputError that names the
// line.
std::string decode_exactly(std::string_view bytes, const std::string& file_name);

std::string encode(std::string_view utf8, const Encoding& encoding);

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
