#include "grading/similarity/fingerprints.hpp"

#include <algorithm>
#include <span>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/lexer.hpp"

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

// All strings look alike, and so do all types of numbers.
Token token_for(std::string_view word, int line, const Syntax& syntax) {
  if (word.size() > 1 && syntax.string_quotes.find(word.back()) != std::string_view::npos)
    return {"\"", line, false};
  if (is_among(word, syntax.number_types)) return {"int", line, false};
  return {word, line, is_word_character(word[0]) && !is_digit(word[0]) && !is_among(word, syntax.keywords)};
}

// The file's tokens, cut before each function, and after each that is in braces.
Functions functions_of(std::string_view code, const Syntax& syntax) {
  const bool has_braces = syntax.function_words.empty();
  Functions functions(1);
  Lexer lexer(code, syntax);
  std::size_t counted = 0;
  int line = 1;
  int depth = 0;  // within a function
  bool starts_line = true;
  bool skips_line = false;
  for (std::string_view word; !(word = lexer.next()).empty();) {
    line += static_cast<int>(std::ranges::count(code.substr(counted, lexer.offset() - counted), '\n'));
    counted = lexer.offset();
    const Token token = token_for(word, line, syntax);
    if (starts_line) skips_line = is_among(token.text, syntax.heading_words);
    starts_line = word == "\n";
    if (starts_line || skips_line) continue;
    if (is_among(word, syntax.function_words)) functions.emplace_back();
    if (has_braces && word == "{" &&
        (depth > 0 || (!functions.back().empty() && functions.back().back().text == ")")))
      ++depth;
    if (word == "}" && depth > 0 && --depth == 0) functions.emplace_back();
    if (is_among(word, syntax.ornaments)) continue;
    functions.back().push_back(token);
    if (has_braces && depth == 0 && is_among(word, {";", ":"})) functions.emplace_back();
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
    if (!is_code_name(files[file].name)) continue;
    const std::string code = text::indented(text::decode(files[file].bytes).substr(0, file_size_limit), "");
    for (const std::vector<Token>& tokens : functions_of(code, runtime_of(files[file].name).syntax)) {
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
