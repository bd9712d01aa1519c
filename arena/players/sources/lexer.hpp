#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "players/sources/syntax.hpp"

namespace arena {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

// Splits code into words, literals and single marks. A line's end is the token "\n", and the file's is "".
class Lexer {
 public:
  Lexer(std::string_view code, const Syntax& syntax)
      : code_(code), at_(code.starts_with("\xEF\xBB\xBF") ? 3 : 0), syntax_(&syntax) {}

  std::size_t offset() const { return at_; }

  std::string_view next() {
    skip_blanks();
    if (at_ == code_.size()) return "";
    const std::size_t start = at_;
    for (const std::string_view mark : syntax_->long_marks) {
      if (skip(mark)) return mark;
    }
    const char first = code_[at_++];
    if (first == '\n' || first == '\r') return "\n";
    if (first == '"' || first == '\'') {
      if (syntax_->has_triple_quotes && skip(std::string(2, first))) {
        skip_past(std::string(3, first));
      } else {
        skip_literal(first);
      }
    }
    if (is_word_character(first)) {
      while (is_word_character(peek()) || (is_digit(first) && peek() == '\'')) ++at_;
      if (peek() == '"' && is_among(since(start), syntax_->raw_string_prefixes)) skip_raw_string();
    }
    return since(start);
  }

  // The next "name" or <name> on this line, with its marks, in which a backslash escapes nothing. Or else "".
  std::string_view next_file_name() {
    skip_blanks();
    if (peek() != '"' && peek() != '<') return "";
    const std::size_t end = code_.find_first_of(peek() == '"' ? "\"\r\n" : ">\r\n", at_ + 1);
    if (end == std::string_view::npos || code_[end] == '\r' || code_[end] == '\n') return "";
    return since(std::exchange(at_, end + 1));
  }

 private:
  char peek() const { return at_ < code_.size() ? code_[at_] : '\n'; }
  bool at_line_end() const { return peek() == '\n' || peek() == '\r'; }
  std::string_view since(std::size_t start) const { return code_.substr(start, at_ - start); }

  bool skip(std::string_view text) {
    if (!code_.substr(at_).starts_with(text)) return false;
    at_ += text.size();
    return true;
  }
  bool skip_splice() { return skip("\\\r\n") || skip("\\\n"); }
  void skip_past(std::string_view text) {
    at_ = std::min(code_.find(text, at_), code_.size());
    skip(text);
  }

  void skip_blanks() {
    while (true) {
      if (!syntax_->comment_begin.empty() && skip(syntax_->comment_begin)) {
        skip_past(syntax_->comment_end);
      } else if (skip(syntax_->line_comment)) {
        while (!at_line_end()) at_ += skip_splice() ? 0 : 1;
      } else if (!skip(" ") && !skip("\t") && !skip("\f") && !skip_splice()) {
        return;
      }
    }
  }

  void skip_literal(char quote) {
    while (!at_line_end()) {
      if (skip_splice()) continue;
      const char c = code_[at_++];
      if (c == quote) return;
      if (c == '\\' && !at_line_end()) ++at_;
    }
  }

  void skip_raw_string() {
    constexpr std::size_t longest_opening = 18;
    const std::size_t length = code_.substr(at_, longest_opening).find('(');
    if (length != std::string_view::npos)
      skip_past(")" + std::string(code_.substr(at_ + 1, length - 1)) + '"');
  }

  std::string_view code_;
  std::size_t at_;
  const Syntax* syntax_;
};

}  // namespace arena
