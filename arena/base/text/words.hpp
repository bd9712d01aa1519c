#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading and writing the small pieces of English and numbers that messages are made of.
namespace arena::text {

// Without the white space around it, no-break spaces included.
std::string_view trim(std::string_view text);

std::string lower(std::string_view text);  // ASCII letters only

// With `to` in place of each `from`, which must not be empty.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Split at LF, CRLF or a bare CR. A final line end adds no empty line.
std::vector<std::string_view> lines(std::string_view text);

// Each line behind `margin`, and ending in a line break.
std::string indented(std::string_view text, std::string_view margin);

// Long lines of prose broken at spaces. Commands, quoted output and deeply indented lines, such as boards,
// stay whole.
std::string wrapped(std::string_view text, std::size_t width);

// The whole text as a decimal integer, with an optional sign.
std::optional<std::int64_t> parse_integer(std::string_view text);

std::string grouped(std::int64_t number);                         // "1,349"
std::string decimal(double number);                               // "1,349.25", "7"; rounded to hundredths
std::string counted(std::int64_t number, std::string_view noun);  // "1 game", "1,349 games"
std::string joined(const std::vector<std::string>& words, std::string_view between = ", ");
std::string joined(const std::vector<int>& numbers, std::string_view between = ", ");

// In quotes, printable, and cut if long: how a message repeats what someone wrote.
std::string in_quotes(std::string_view text);

// The choice that `word` is most likely a slip for, if any is near.
std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& choices);

// `did you mean "limits"?` or, when nothing is near, `choose from: a, b, c`.
std::string suggestion(std::string_view word, const std::vector<std::string>& choices);

}  // namespace arena::text
