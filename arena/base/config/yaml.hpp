#pragma once

#include <string_view>

#include "base/config/value.hpp"

// Reads configs, rubrics and options as Values, which know their place, so that each error can name it.
namespace arena::config {

constexpr std::size_t yaml_size_limit = 16 * mebibyte;
constexpr std::size_t yaml_depth_limit = 32;
constexpr std::size_t yaml_value_limit = 4'000'000;  // with aliases expanded

// Both refuse repeated keys, a second document and anything past the limits, and apply `<<` merges.
Value load_yaml(const fs::path& file);
Value parse_yaml(std::string_view bytes, const Origin& origin);

// Whether this is an ordinary file with only white space, as an editor leaves one that was cleared.
bool is_blank_file(const fs::path& file);
// Whether anything but a blank file has this name.
bool is_filled_in(const fs::path& file);

// What parse_yaml reads back as the same Value::json().
std::string to_yaml(const Json& json);
std::string to_yaml_line(const Json& json);  // for an option

// A word from the command line, to be read and checked as a value in a file would be.
Value scalar_value(const std::string& word, const std::string& flag);

}  // namespace arena::config
