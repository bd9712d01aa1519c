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

// What the first error comes to, where its own words are few among many.
std::string gist_of_first_error(const std::string& messages) {
  const std::vector<std::string_view> lines = text::lines(messages);
  const auto first =
      std::ranges::find_if(lines, [](std::string_view line) { return holds(line, ": error: "); });
  if (first == lines.end()) return {};
  for (const std::string_view mark : {"static assertion failed: ", "#error \""}) {
    if (!first->starts_with("../sdk/") || !holds(*first, mark)) continue;
    const std::string_view advice = first->substr(first->find(mark) + mark.size());
    return ' ' + std::string(advice.substr(0, advice.size() - (advice.ends_with('"') ? 1 : 0)));
  }
  if (holds(messages, "expected '}' at end of input"))
    return " A } is missing: look for a function or class that is not closed.";
  if (holds(*first, "';' before"))
    return " A ; may be missing, at the end of the line before the first error.";
  if (holds(*first, "read-only") || holds(*first, "discards qualifiers"))
    return " It changes something that is const. Make a copy first, and change that.";
  return {};
}

}  // namespace

std::string likely_cause(const Sources& sources, const std::string& messages) {
  const std::string slip = misspelt_method(sources, messages) + missing_semicolon(sources, messages);
  const bool lacks_a_brace = holds(messages, "expected '}' at end of input");
  return slip.empty() || lacks_a_brace ? gist_of_first_error(messages) : slip;
}

}  // namespace arena::cpp
