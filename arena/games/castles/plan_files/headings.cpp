#include <algorithm>
#include <map>
#include <tuple>

#include "base/text/words.hpp"
#include "games/castles/plan_files/structure.hpp"

namespace arena::castles {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

// The words and numbers of a heading, in lower case. "planName_2" has three.
std::vector<std::string> words_of(std::string_view heading) {
  std::vector<std::string> words;
  char before = ' ';
  for (const char letter : heading.substr(0, 300)) {
    const bool foreign = static_cast<unsigned char>(letter) > 127;
    const char kind = foreign ? 'a' : letter;
    const bool goes_on =
        is_digit(kind) ? is_digit(before) : is_capital(before) || (is_small(before) && is_small(kind));
    if (is_digit(kind) || is_small(kind) || is_capital(kind)) {
      if (!goes_on) words.emplace_back();
      words.back() += letter;
    }
    before = kind;
  }
  for (std::string& word : words) word = text::lower(word);
  return words;
}

}  // namespace

Heading meaning_of(std::string_view heading) {
  const std::vector<std::string> words = words_of(heading);
  const auto has = [&](std::initializer_list<std::string_view> any) {
    return std::find_first_of(words.begin(), words.end(), any.begin(), any.end()) != words.end();
  };
  if (has({"id",       "timestamp", "time",    "date",     "total", "sum",    "email",
           "mail",     "why",       "comment", "comments", "note",  "notes",  "reason",
           "describe", "explain",   "index",   "rank",     "score", "unnamed"})) {
    return Heading::aside;
  }
  const bool brief = words.size() == 1;
  const bool names = has({"name", "title", "call", "called"});
  if (has({"author", "authors", "submitter", "creator"})) return Heading::author;
  if (has({"plan", "strategy", "army", "entry", "bot", "deployment"}) && names) return Heading::plan_name;
  if (has({"firstname", "forename"}) || (names && has({"first", "given"}) && !has({"last"})))
    return Heading::given_name;
  if (has({"lastname", "surname"}) || (names && has({"last", "family"}) && !has({"first"})))
    return Heading::family_name;
  if (has({"team", "entrant"}) && (names || brief)) return Heading::name;
  if (has({"student", "player", "user", "participant", "owner"}) && (names || brief)) return Heading::author;
  if (has({"username"}) || (names && has({"your", "full"}))) return Heading::author;
  if (has({"by"}) && words.back() == "by") return Heading::author;
  if (has({"name", "nickname"})) return Heading::name;
  return brief && has({"plan", "title"}) ? Heading::plan_name : Heading::unknown;
}

std::optional<Columns> Series::in_order() const {
  constexpr std::size_t unseen = SIZE_MAX;
  const std::int64_t first = std::find(numbers.begin(), numbers.end(), 0) == numbers.end() ? 1 : 0;
  Columns ordered(columns.size(), unseen);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto place = static_cast<std::size_t>(numbers[i] - first);
    if (place >= ordered.size() || ordered[place] != unseen) return std::nullopt;
    ordered[place] = columns[i];
  }
  return ordered;
}

Series castle_series(const Cells& header) {
  // A number belongs with those that follow the same words.
  std::map<std::string, Series> by_opening;
  for (std::size_t column = 0; column < header.size(); ++column) {
    std::string opening;
    for (const std::string& word : words_of(header[column])) {
      const auto number = text::parse_integer(word);
      if (number) {
        Series& series = by_opening[opening];
        series.columns.push_back(column);
        series.numbers.push_back(*number);
        series.says_castle = opening.ends_with("castle") || opening.ends_with("castleno");
      }
      opening += number ? "#" : word;
    }
  }
  const auto merit = [](const Series& series) {
    return std::tuple(series.says_castle && series.columns.size() > 1, series.columns.size(),
                      series.in_order().has_value(), series.says_castle);
  };
  Series best;
  for (const auto& [opening, series] : by_opening) {
    if (merit(series) > merit(best)) best = series;
  }
  return best;
}

}  // namespace arena::castles
