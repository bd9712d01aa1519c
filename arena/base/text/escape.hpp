#pragma once

#include <string>
#include <string_view>

// Text from users and bots passes through one of these on its way out, so that it stays text.
// Each takes any bytes and gives valid UTF-8, except shell_word, which keeps a path exact.
namespace arena::text {

// Whether a terminal might obey this character rather than show it.
bool is_unprintable(int code);

// For one line of a terminal: control characters and direction overrides are spelled out, as in \x1b.
std::string printable(std::string_view bytes);

// The same, but line breaks and tabs stay.
std::string printable_lines(std::string_view bytes);

// A JSON string, with its quotes.
std::string json_string(std::string_view bytes);

// A CSV cell that no spreadsheet takes for a formula. Not for numbers: "-3" would become text.
std::string csv_cell(std::string_view bytes);

// For XML text and attribute values.
std::string xml_text(std::string_view bytes);

// One word of a shell command, quoted only if need be.
std::string shell_word(std::string_view bytes);

// The id itself where that is a safe file name, and otherwise a safe likeness that no other id has.
std::string file_name_for(const std::string& id);

}  // namespace arena::text
