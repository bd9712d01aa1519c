#include "sources/outline.hpp"

#include <algorithm>

namespace arena {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Splits code into words, literals and single marks. A line's end is the token "\n", and the file's is "".
class Lexer {
 public:
  explicit Lexer(std::string_view code) : code_(code), at_(code.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  std::string_view next() {
    skip_blanks();
    if (at_ == code_.size()) return "";
    const std::size_t start = at_;
    const char first = code_[at_++];
    if (first == '\n' || first == '\r') return "\n";
    if (first == '"' || first == '\'') skip_literal(first);
    if (is_word_character(first)) {
      while (is_word_character(peek()) || (is_digit(first) && peek() == '\'')) ++at_;
      if (peek() == '"' && is_among(since(start), {"R", "LR", "uR", "UR", "u8R"})) skip_raw_string();
    }
    return since(start);
  }

  // A backslash escapes nothing in the name of a header.
  void read_header_name(std::vector<Include>& includes) {
    skip_blanks();
    const bool quoted = peek() == '"';
    if (!quoted && peek() != '<') return;
    const std::size_t end = code_.find_first_of(quoted ? "\"\r\n" : ">\r\n", at_ + 1);
    if (end == std::string_view::npos || code_[end] == '\r' || code_[end] == '\n') return;
    includes.push_back({std::string(code_.substr(at_ + 1, end - at_ - 1)), at_, quoted});
    at_ = end + 1;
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
      if (skip("/*")) {
        skip_past("*/");
      } else if (skip("//")) {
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
};

// Reads the rest of a line that began with #. `disabled` is the depth within an `#if 0`.
void read_directive(Lexer& lexer, int& disabled, std::vector<Include>& includes) {
  const std::string_view directive = lexer.next();
  if (directive == "include" && disabled == 0) lexer.read_header_name(includes);
  std::string rest;
  for (std::string_view token = directive; !token.empty() && token != "\n"; rest += token)
    token = lexer.next();
  if (disabled == 0) {
    disabled = directive == "if" && is_among(rest, {"0\n", "false\n"}) ? 1 : 0;
  } else if (directive.starts_with("if")) {
    ++disabled;
  } else if (directive == "endif" || (disabled == 1 && directive.starts_with("el"))) {
    --disabled;
  }
}

// Follows `name(...)` to the `{` or `;` that tells a definition from a declaration.
class FunctionFinder {
 public:
  void see(std::string_view token, Outline& outline) {
    if (token == "(") {
      if (previous_ == "ARENA_BOT") outline.declares_bot = true;
      if (depth_++ == 0 && !is_among(previous_, {"noexcept", "decltype"})) begin_candidate();
    } else if (token == ")") {
      depth_ = std::max(depth_ - 1, 0);
    } else if (depth_ == 0 && is_among(token, {"{", "}", ";", "=", "[", ","})) {
      if (!name_.empty() && token == "{") outline.defined.emplace(name_);
      if (!name_.empty() && token == ";" && follows_type_) outline.declared.emplace(name_);
      name_ = {};
    }
    before_previous_ = previous_;
    previous_ = token;
  }

 private:
  void begin_candidate() {
    const bool is_name =
        is_word_character(previous_[0]) &&
        !is_among(previous_, {"if", "for", "while", "switch", "catch", "constexpr", "return"});
    name_ = is_name ? previous_ : "";
    follows_type_ =
        is_among(before_previous_, {">", "*", "&"}) ||
        (is_word_character(before_previous_[0]) && !is_among(before_previous_, {"return", "else"}));
  }

  std::string_view previous_ = ";";
  std::string_view before_previous_ = ";";
  std::string_view name_;
  bool follows_type_ = false;
  int depth_ = 0;
};

}  // namespace

Outline outline_of(std::string_view code) {
  Outline outline;
  Lexer lexer(code);
  FunctionFinder finder;
  int disabled = 0;
  for (std::string_view token = lexer.next(); !token.empty(); token = lexer.next()) {
    if (token == "#") {
      read_directive(lexer, disabled, outline.includes);
    } else if (token != "\n" && disabled == 0) {
      finder.see(token, outline);
    }
  }
  return outline;
}

}  // namespace arena
