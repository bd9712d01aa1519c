#include "base/text/escape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/hashing.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena::text {
namespace {

bool is_control(int code) { return code < 0x20 || (code >= 0x7F && code <= 0x9F); }

std::string spell_out(std::string_view bytes, std::string_view kept) {
  if (std::all_of(bytes.begin(), bytes.end(), [](char letter) { return letter >= ' ' && letter <= '~'; }))
    return std::string(bytes);
  std::string shown;
  for_each_character(bytes, [&](int code, std::string_view part) {
    if (!is_unprintable(code) || kept.find(part) != std::string_view::npos) {
      shown += part;
    } else if (code == '\n') {
      shown += "\\n";
    } else if (code < 0x80) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(part[0]));
    } else {
      shown += fmt::format("\\u{:04x}", code);
    }
  });
  return shown;
}

}  // namespace

bool is_unprintable(int code) {
  const bool reorders_or_breaks = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control(code) || reorders_or_breaks || code == 0xFFFE || code == 0xFFFF;
}

std::string printable(std::string_view bytes) { return spell_out(bytes, ""); }

std::string printable_lines(std::string_view bytes) { return spell_out(bytes, "\n\t"); }

std::string json_string(std::string_view bytes) {
  std::string json = "\"";
  for_each_character(bytes, [&](int code, std::string_view part) {
    if (code == '"' || code == '\\') {
      json += {'\\', part[0]};
    } else if (code == '\n') {
      json += "\\n";
    } else if (is_unprintable(code)) {
      json += fmt::format("\\u{:04x}", code < 0 ? 0xFFFD : code);
    } else {
      json += part;
    }
  });
  return json + '"';
}

std::string csv_cell(std::string_view bytes) {
  std::string cell = spell_out(bytes, "\n");
  const std::size_t first = cell.find_first_not_of(" \n");
  if (first != std::string::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos) {
    cell.insert(0, 1, '\'');
  }
  if (cell.find_first_of("\",;\n") == std::string::npos) return cell;
  return '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string xml_text(std::string_view bytes) {
  std::string xml;
  for (const char letter : printable_lines(bytes)) {
    switch (letter) {
      case '&': xml += "&amp;"; break;
      case '<': xml += "&lt;"; break;
      case '>': xml += "&gt;"; break;
      case '"': xml += "&quot;"; break;
      case '\'': xml += "&apos;"; break;
      default: xml += letter;
    }
  }
  return xml;
}

std::string shell_word(std::string_view bytes) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
  if (!bytes.empty() && bytes.find_first_not_of(plain) == std::string_view::npos) return std::string(bytes);
  if (printable(bytes) == bytes) return "'" + replaced(bytes, "'", "'\\''") + "'";
  // $'...' spells every odd byte, so the command is both safe to show and right to paste.
  std::string word;
  for (const char letter : bytes) {
    word += plain.find(letter) != std::string_view::npos
                ? std::string(1, letter)
                : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
  }
  return "$'" + word + "'";
}

std::string file_name_for(const std::string& id) {
  constexpr std::size_t longest = 100;
  std::string name;
  for_each_character(id, [&](int /*code*/, std::string_view character) {
    const bool awkward = printable(character) != character ||
                         std::string_view("/\\:*?\"<>|").find(character) != std::string_view::npos ||
                         (name.empty() && (character == "." || character == "-"));
    if (name.size() < longest) name += awkward ? "_" : character;
  });
  return name == id && !id.empty() ? name : name + '-' + sha256(id).substr(0, 12);
}

}  // namespace arena::text
