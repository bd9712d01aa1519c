#include "base/text/words.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"

namespace arena::text {
namespace {

// Edits needed to turn one word into the other; swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::vector<std::size_t>> cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;
       text.remove_prefix(at + from.size()))
    result.append(text.substr(0, at)).append(to);
  return result.append(text);
}

std::vector<std::string_view> lines(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    found.push_back(text.substr(0, end));
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
  return found;
}

std::string indented(std::string_view text, std::string_view margin) {
  std::string result;
  for (const std::string_view line : lines(text))
    result.append(line.empty() ? "" : margin).append(line) += '\n';
  return result;
}

std::string wrapped(std::string_view text, std::size_t width) {
  std::string result;
  for (std::string_view line : lines(text)) {
    const std::size_t depth = std::min(line.find_first_not_of(' '), line.size());
    const bool is_verbatim = depth > 0 && (line.substr(depth).starts_with("arena ") ||
                                           line.substr(depth).starts_with('|') || depth > 2);
    std::size_t margin = 0;
    while (!is_verbatim && margin + line.size() > width) {
      const std::size_t space = line.rfind(' ', width - margin);
      if (space == std::string_view::npos || (margin == 0 && space <= depth)) break;
      result.append(margin, ' ').append(line.substr(0, space)) += '\n';
      line.remove_prefix(space + 1);
      margin = depth > 0 ? depth + 2 : 0;
    }
    result.append(margin, ' ').append(line) += '\n';
  }
  return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > sign + 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string decimal(double number) {
  const std::int64_t hundredths = std::llround(std::abs(number) * 100);
  std::string fraction = hundredths % 100 == 0 ? "" : fmt::format(".{:02}", hundredths % 100);
  if (fraction.ends_with('0')) fraction.pop_back();
  return (number < 0 && hundredths > 0 ? "-" : "") + grouped(hundredths / 100) + fraction;
}

std::string counted(std::int64_t number, std::string_view noun) {
  const char* plural = noun.ends_with('s') ? "es" : "s";
  return grouped(number) + ' ' + std::string(noun) + (number == 1 ? "" : plural);
}

std::string joined(const std::vector<std::string>& words, std::string_view between) {
  return fmt::to_string(fmt::join(words, between));
}

std::string joined(const std::vector<int>& numbers, std::string_view between) {
  return fmt::to_string(fmt::join(numbers, between));
}

std::string in_quotes(std::string_view text) {
  return '"' + shortened(printable(text.substr(0, 1000)), 80) + '"';
}

std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& choices) {
  const std::string typed = lower(word.substr(0, 100));
  std::optional<std::string> best;
  std::size_t best_distance = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
  for (const std::string& choice : choices) {
    const std::size_t distance = edit_distance(typed, lower(choice));
    if (distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices) {
  if (const auto near = closest(word, choices)) return "did you mean " + in_quotes(*near) + "?";
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> listed(
      choices.begin(), choices.begin() + std::min<std::ptrdiff_t>(std::ssize(choices), most_listed));
  if (choices.size() > most_listed) listed.emplace_back("…");
  return "choose from: " + joined(listed);
}

}  // namespace arena::text
