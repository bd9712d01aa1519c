#include "players/runtimes/cpp/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text/words.hpp"
#include "players/building/compiler.hpp"

namespace arena::cpp {
namespace {

bool holds(std::string_view whole, std::string_view part) {
  return whole.find(part) != std::string_view::npos;
}

// Gives the words of the sources that come before a "(", as a method's name does.
std::vector<std::string> called_names(const Sources& sources) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::vector<std::string> names;
  for (const SourceFile& file : sources.files) {
    const std::string& code = file.bytes;
    for (auto start = code.begin(); (start = std::find_if(start, code.end(), is_letter)) != code.end();) {
      const auto end = std::find_if_not(start, code.end(), is_letter);
      const auto next = std::find_if(end, code.end(), [](char c) { return c != ' '; });
      if (next != code.end() && *next == '(') names.emplace_back(start, end);
      start = end;
    }
  }
  return names;
}

// The SDK's assertion names each method that a bot needs, as in "int move(int cakes, int last) override".
std::string misspelt_method(const Sources& sources, const std::string& messages) {
  Sources assertions;
  for (const std::string_view line : text::lines(messages)) {
    if (!line.starts_with(' ') && (holds(line, "static assert") || holds(line, "static_assert")))
      assertions.files.push_back({"", std::string(line)});
  }
  const std::vector<std::string> written = called_names(sources);
  for (const std::string& method : called_names(assertions)) {
    if (std::ranges::count(written, method) > 0) continue;
    const auto slip = std::ranges::find_if(written, [&](const std::string& name) {
      return text::replaced(text::lower(name), "_", "") == method;
    });
    if (slip != written.end())
      return fmt::format(" It has {}, but the method must be spelt {}, all in lower case.", *slip, method);
  }
  return {};
}

std::string missing_semicolon(const Sources& sources, const std::string& messages) {
  if (!holds(first_errors(messages), "ARENA_BOT")) return {};
  for (const SourceFile& file : sources.files) {
    const std::string_view before =
        text::trim(std::string_view(file.bytes).substr(0, file.bytes.rfind("ARENA_BOT")));
    if (!holds(file.bytes, "ARENA_BOT") || !before.ends_with('}') || !holds(messages, "expected")) continue;
    return fmt::format(" A class ends with a semicolon: write }}; at {}:{}.", file.name,
                       std::ranges::count(before, '\n') + 1);
  }
  return {};
}

}  // namespace

std::string likely_cause(const Sources& sources, const std::string& messages) {
  return misspelt_method(sources, messages) + missing_semicolon(sources, messages);
}

}  // namespace arena::cpp
