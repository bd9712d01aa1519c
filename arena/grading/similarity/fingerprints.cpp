#include "grading/similarity/fingerprints.hpp"

#include <algorithm>
#include <span>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/sources/lexer.hpp"
#include "players/sources/names.hpp"

namespace arena::similarity {
namespace {

constexpr std::size_t passage_tokens = 12;
constexpr std::size_t fewest_tokens = 5;  // of a function that is shorter than a passage
constexpr std::size_t window = 3;
constexpr std::size_t file_size_limit = 256 * kibibyte;  // past it, a file is mostly a generated table

struct Token {
  std::string_view text;
  int line;
  bool is_name;
};

using Functions = std::vector<std::vector<Token>>;

bool is_keyword(std::string_view word, bool is_python) {
  if (is_among(word, {"if", "else", "for", "while", "return", "break", "continue", "class", "and", "or",
                      "not", "try"}))
    return true;
  return is_python ? is_among(word, {"def", "elif", "in", "is", "lambda", "yield", "None", "True", "False",
                                     "range", "len"})
                   : is_among(word, {"do", "switch", "case", "struct", "new", "true", "false", "bool", "void",
                                     "char"});
}

// What can be added or dropped without a thought.
bool is_ornament(std::string_view word, bool is_python) {
  if (is_python) return is_among(word, {";", "\\"});
  return is_among(word, {"{", "}", "::", "std", "arena", "const", "constexpr", "static", "inline", "override",
                         "final", "public", "private", "protected", "noexcept", "explicit", "unsigned"});
}

bool is_string(std::string_view word, bool is_python) {
  return word.size() > 1 && (word.ends_with('"') || (is_python && word.ends_with('\'')));
}

// All strings look alike, and so do all types of numbers.
Token token_for(std::string_view word, int line, bool is_python) {
  if (is_string(word, is_python)) return {"\"", line, false};
  if (word == "int" || (!is_python && is_among(word, {"long", "short", "auto", "size_t", "double", "float"})))
    return {"int", line, false};
  return {word, line, is_word_character(word[0]) && !is_digit(word[0]) && !is_keyword(word, is_python)};
}

// The file's tokens, cut before each function and after each in C++.
Functions functions_of(std::string_view code, bool is_python) {
  Functions functions(1);
  Lexer lexer(code, is_python);
  std::size_t counted = 0;
  int line = 1;
  int depth = 0;  // within a function
  bool starts_line = true;
  bool skips_line = false;
  for (std::string_view word; !(word = lexer.next()).empty();) {
    line += static_cast<int>(std::ranges::count(code.substr(counted, lexer.offset() - counted), '\n'));
    counted = lexer.offset();
    if (starts_line)
      skips_line = is_python ? is_string(word, true) || is_among(word, {"import", "from"})
                             : is_among(word, {"#", "ARENA_BOT"});
    starts_line = word == "\n";
    if (starts_line || skips_line) continue;
    if (is_python && is_among(word, {"def", "class"})) functions.emplace_back();
    if (!is_python && word == "{" &&
        (depth > 0 || (!functions.back().empty() && functions.back().back().text == ")")))
      ++depth;
    if (!is_python && word == "}" && depth > 0 && --depth == 0) functions.emplace_back();
    if (is_ornament(word, is_python)) continue;
    functions.back().push_back(token_for(word, line, is_python));
    if (!is_python && depth == 0 && is_among(word, {";", ":"})) functions.emplace_back();
  }
  return functions;
}

std::uint64_t hash_of(std::span<const Token> tokens) {
  std::uint64_t hash = 0;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    const std::uint64_t part =
        token->is_name ? static_cast<std::uint64_t>(std::ranges::find(tokens, token->text, &Token::text) -
                                                    tokens.begin())
                       : std::hash<std::string_view>()(token->text);
    hash = (hash ^ (hash >> 29) ^ (part + 1)) * 0x9E3779B97F4A7C15;
  }
  return hash;
}

}  // namespace

std::vector<Passage> passages_of(const std::vector<SourceFile>& files, const Hashes& given) {
  std::vector<Passage> passages;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (!is_code_or_python_name(files[file].name)) continue;
    const std::string code = text::indented(text::decode(files[file].bytes).substr(0, file_size_limit), "");
    for (const std::vector<Token>& tokens : functions_of(code, is_python_name(files[file].name))) {
      const std::size_t length = std::clamp(tokens.size(), fewest_tokens, passage_tokens);
      bool starts_run = true;
      for (std::size_t start = 0; start + length <= tokens.size(); ++start) {
        const std::uint64_t hash = hash_of(std::span(tokens).subspan(start, length));
        if (!given.contains(hash))
          passages.push_back({hash, file, tokens[start].line, tokens[start + length - 1].line, starts_run});
        starts_run = given.contains(hash);
      }
    }
  }
  return passages;
}

std::vector<std::uint64_t> winnow(const std::vector<Passage>& passages) {
  std::vector<std::uint64_t> kept;
  for (auto run = passages.begin(); run != passages.end();) {
    const auto end = std::ranges::find(run + 1, passages.end(), true, &Passage::starts_run);
    const std::ptrdiff_t width = std::min<std::ptrdiff_t>(window, end - run);
    for (; end - run >= width; ++run)
      kept.push_back(std::ranges::min_element(run, run + width, {}, &Passage::hash)->hash);
    run = end;
  }
  std::ranges::sort(kept);
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  return kept;
}

}  // namespace arena::similarity
