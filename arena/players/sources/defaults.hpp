// Where a file gives a name its default value, so that a variant of the bot can give it another.
#pragma once

#include <optional>

#include "players/sources/sources.hpp"
#include "players/sources/syntax.hpp"

namespace arena {

struct Span {
  std::size_t begin = 0, end = 0;  // of a value, with the blanks before it
};

// A file's tokens, by their places. It must not change while they are in use.
class Tokens {
 public:
  Tokens(const SourceFile& file, const Syntax& syntax);

  std::vector<std::size_t> places_of(std::string_view name) const;
  std::string_view word(std::size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }
  int depth(std::size_t at) const { return tokens_[at].depth; }  // in brackets
  bool is_indented(std::size_t at) const;
  bool is_equals_sign(std::size_t at) const;

  Span rest_of_line(std::size_t at) const;
  // Up to one of the `enders` at that depth. None if it has the name, and so changes or passes on its value.
  std::optional<Span> value_after(std::size_t sign, int depth, const Words& enders,
                                  std::string_view name) const;

  // The values that set the name at the outermost level, or else the one value that sets it further in.
  std::vector<Span> defaults_among(const std::vector<Span>& outermost, const std::vector<Span>& inner,
                                   std::string_view name) const;

  // Throws UnusableSources, with the file and line.
  [[noreturn]] void refuse(std::size_t at, const std::string& reason) const;

 private:
  struct Token {
    std::string_view text;
    std::size_t end;
    int depth;
  };

  std::size_t line_number(std::size_t offset) const;

  const SourceFile& file_;
  std::vector<Token> tokens_;  // the last is empty
};

// Later lines keep their numbers.
void replace_values(SourceFile& file, const std::vector<Span>& in_order, const std::string& code);

}  // namespace arena
