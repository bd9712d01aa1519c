#include <fmt/core.h>

#include "players/runtimes/cpp/cpp.hpp"
#include "players/sources/defaults.hpp"

namespace arena::cpp {
namespace {

std::vector<Span> macro_values(const Tokens& tokens, const std::string& name) {
  std::vector<Span> values;
  for (const std::size_t at : tokens.places_of(name)) {
    if (tokens.word(at - 2) == "#" && tokens.word(at - 1) == "define")
      values.push_back(tokens.rest_of_line(at));
  }
  return values;
}

std::vector<Span> variable_values(const Tokens& tokens, const std::string& name) {
  std::vector<Span> outermost;
  std::vector<Span> inner;
  for (const std::size_t at : tokens.places_of(name)) {
    const bool is_braced = tokens.word(at + 1) == "{" && tokens.word(at - 1) != "=";
    if (!is_braced && !tokens.is_equals_sign(at + 1)) continue;
    if (const auto value =
            tokens.value_after(at + 1, tokens.depth(at) + (is_braced ? 1 : 0), {",", ";"}, name))
      (tokens.depth(at) > 0 ? inner : outermost).push_back(*value);
  }
  return tokens.defaults_among(outermost, inner, name);
}

// A macro would take the place of the declared name.
void refuse_declaration(const Tokens& tokens, const std::string& name) {
  for (const std::size_t at : tokens.places_of(name)) {
    if (is_among(tokens.word(at - 1), {"int", "long", "unsigned", "size_t", "double", "float", "bool"}))
      tokens.refuse(at,
                    fmt::format("declares {0}, but no default; write one, as in `const int {0} = 2;`", name));
  }
}

}  // namespace

// The name is also predefined, unless it is a variable.
void define(Sources& sources, const std::string& name, const std::string& value) {
  bool is_variable = false;
  for (SourceFile& file : sources.files) {
    const Tokens tokens(file, runtime().syntax);
    std::vector<Span> defaults = macro_values(tokens, name);
    if (defaults.empty()) {
      defaults = variable_values(tokens, name);
      is_variable = is_variable || !defaults.empty();
    }
    replace_values(file, defaults, value);
  }
  if (is_variable) return;
  sources.predefined[name] = value;
  for (const SourceFile& file : sources.files) refuse_declaration(Tokens(file, runtime().syntax), name);
}

}  // namespace arena::cpp
