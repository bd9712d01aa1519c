#include <fmt/core.h>

#include <regex>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/python/python.hpp"
#include "players/sources/defaults.hpp"
#include "players/sources/lexer.hpp"

namespace arena::python {
namespace {

std::string literal_for(const std::string& value) {
  if (std::regex_match(value,
                       std::regex(R"([-+]?(0|[1-9]\d*|(\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?)|None)")))
    return value;
  if (text::lower(value) == "true") return "True";
  if (text::lower(value) == "false") return "False";
  const bool is_quoted = value.size() > 1 && value.front() == '"' && value.back() == '"';
  return text::json_string(is_quoted ? value.substr(1, value.size() - 2) : value);
}

// In `A, B = 1, 2` and `A = B = 1` no text is the value of one name alone.
void refuse_unpacking(const Tokens& tokens, std::size_t at) {
  const auto is_target = [&](std::size_t place) {
    const std::string_view word = tokens.word(place);
    return !word.empty() && (is_among(word, {",", "."}) || is_word_character(word[0]));
  };
  std::size_t first = at;
  std::size_t end = at;
  while (is_target(first - 1)) --first;
  while (is_target(end)) ++end;
  if (tokens.depth(at) > 0 || !tokens.is_equals_sign(end)) return;
  std::size_t next_end = end + 1;
  while (is_target(next_end)) ++next_end;
  bool has_company = tokens.is_equals_sign(first - 1) || tokens.is_equals_sign(next_end);
  for (std::size_t place = first; place < end; ++place)
    has_company = has_company || tokens.word(place) == ",";
  if (has_company)
    tokens.refuse(
        at, fmt::format("sets {} together with other names; give it a line of its own", tokens.word(at)));
}

// The place after the name and any annotation. The colon of `if NOISE:` begins none.
std::size_t after_annotation(const Tokens& tokens, std::size_t at) {
  std::size_t next = at + 1;
  if (tokens.word(next) != ":" || !is_among(tokens.word(at - 1), {"", "\n", "(", ",", ".", ";"})) return next;
  while (!is_among(tokens.word(next), {"=", "\n", ""}) && tokens.depth(next) >= tokens.depth(at) &&
         (tokens.word(next) != "," || tokens.depth(next) > tokens.depth(at)))
    ++next;
  return next;
}

std::vector<Span> defaults_of(const Tokens& tokens, const std::string& name) {
  std::vector<Span> outermost;
  std::vector<Span> inner;
  for (const std::size_t at : tokens.places_of(name)) {
    refuse_unpacking(tokens, at);
    const std::size_t sign = after_annotation(tokens, at);
    if (!tokens.is_equals_sign(sign)) continue;
    const int depth = tokens.depth(at);
    if (const auto value = tokens.value_after(sign, depth, {depth == 0 ? "\n" : ",", ";"}, name))
      (depth > 0 || tokens.is_indented(at) ? inner : outermost).push_back(*value);
  }
  return tokens.defaults_among(outermost, inner, name);
}

}  // namespace

void define(Sources& sources, const std::string& name, const std::string& value) {
  const std::string& code = sources.predefined[name] = literal_for(value);
  for (SourceFile& file : sources.files)
    replace_values(file, defaults_of(Tokens(file, runtime().syntax), name), code);
}

}  // namespace arena::python
