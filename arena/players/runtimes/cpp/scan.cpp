#include "players/runtimes/cpp/scan.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "players/runtimes/cpp/cpp.hpp"
#include "players/runtimes/cpp/includes.hpp"
#include "players/sources/lexer.hpp"
#include "players/sources/names.hpp"

namespace arena::cpp {
namespace {

// What `#include NAME` needs: the macros that stand for a file's name, and those that are included.
struct HeaderMacros {
  std::multimap<std::string_view, Include> values;
  std::set<std::string_view> included;
};

std::optional<Include> read_header_name(Lexer& lexer) {
  const std::string_view name = lexer.next_file_name();
  if (name.empty()) return std::nullopt;
  return Include{std::string(name.substr(1, name.size() - 2)), lexer.offset() - name.size(), name[0] == '"'};
}

// Reads the rest of a line that began with #. `disabled` is the depth within an `#if 0`.
void read_directive(Lexer& lexer, int& disabled, std::vector<Include>& includes, HeaderMacros& macros) {
  const std::string_view directive = lexer.next();
  std::string_view token = directive;
  if (directive == "include" && disabled == 0) {
    if (const auto header = read_header_name(lexer)) {
      includes.push_back(*header);
    } else {
      token = lexer.next();
      macros.included.insert(token);
    }
  } else if (directive == "define" && disabled == 0) {
    token = lexer.next();
    // A copy looks ahead, as the value may be a string with escapes.
    Lexer ahead = lexer;
    if (const auto header = read_header_name(ahead)) macros.values.emplace(token, *header);
  }
  std::string rest;
  for (; !token.empty() && token != "\n"; rest += token) token = lexer.next();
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
  void see(std::string_view token, Scan& outline) {
    if (token == "(") {
      if (recent_[0] == "ARENA_BOT") outline.declares_bot = true;
      if (parentheses_++ == 0) begin_function();
    } else if (token == ")") {
      parentheses_ = std::max(parentheses_ - 1, 0);
    } else if (parentheses_ == 0) {
      see_outside_parentheses(token, outline);
    }
    recent_ = {token, recent_[0], recent_[1]};
  }

 private:
  // A class or namespace. None where other files cannot see in: a function's body, an unnamed namespace.
  using Scope = std::optional<std::string_view>;

  struct Statement {
    std::string function;
    Scope opens;
    bool is_static = false;
    bool has_initializers = false;
  };

  void begin_function() {
    const Scope scope = scopes_.back();
    if (statement_.has_initializers || is_among(recent_[0], {"noexcept", "decltype", "alignas"})) return;
    const bool is_private = !scope || (statement_.is_static && scope->empty());
    statement_.function.clear();
    if (is_private || !is_word_character(recent_[0][0])) return;
    const std::string owner(recent_[1] == "::" ? recent_[2] : *scope);
    statement_.function = (owner.empty() ? "" : owner + "::") + std::string(recent_[0]);
  }

  void see_outside_parentheses(std::string_view token, Scan& outline) {
    const bool has_function = !statement_.function.empty();
    if (token == "{") {
      if (has_function) outline.defined.insert(statement_.function);
      const bool is_linkage = recent_[1] == "extern";
      scopes_.push_back(is_linkage                        ? scopes_.back()
                        : has_function || !scopes_.back() ? Scope()
                                                          : statement_.opens);
    }
    if (token == "}" && scopes_.size() > 1) scopes_.pop_back();
    if (is_among(token, {"{", "}", ";", "struct", "class", "namespace"})) statement_ = {};
    if (token == "static") statement_.is_static = true;
    if (token == ":" && has_function) statement_.has_initializers = true;
    if (is_word_character(token[0]) && is_among(recent_[0], {"struct", "class", "namespace"}))
      statement_.opens = token;
    if (recent_[0] == "::" && statement_.opens == recent_[1]) statement_.opens = token;
  }

  std::array<std::string_view, 3> recent_{";", ";", ";"};  // the latest first
  std::vector<Scope> scopes_{Scope("")};
  Statement statement_;
  int parentheses_ = 0;
};

}  // namespace

Scan scan_of(std::string_view code) {
  Scan outline;
  Lexer lexer(code, runtime().syntax);
  FunctionFinder finder;
  HeaderMacros macros;
  int disabled = 0;
  for (std::string_view token = lexer.next(); !token.empty(); token = lexer.next()) {
    if (token == "#") {
      read_directive(lexer, disabled, outline.includes, macros);
    } else if (token != "\n" && disabled == 0) {
      finder.see(token, outline);
    }
  }
  for (auto& [macro, header] : macros.values) {
    header.is_certain = macros.included.contains(macro);
    if (header.is_certain || runtime().has_header(header.spelling)) outline.includes.push_back(header);
  }
  std::ranges::sort(outline.includes, {}, &Include::offset);
  for (const Include& include : outline.includes) {
    if (include.quoted || !is_library_include(include)) outline.parts.insert(include.spelling);
  }
  return outline;
}

}  // namespace arena::cpp
