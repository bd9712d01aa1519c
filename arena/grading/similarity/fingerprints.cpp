#include "grading/similarity/fingerprints.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/lexer.hpp"

namespace arena::similarity {
namespace {

constexpr std::size_t longest_clause = 10;               // in tokens
constexpr std::size_t widest_gap = 12;                   // in clauses
constexpr std::size_t file_size_limit = 256 * kibibyte;  // past it, a file is mostly a generated table

struct Token {
  std::string_view text;
  int line;
  bool is_name;
};

using Clause = std::vector<Token>;
using Function = std::vector<Clause>;

// All strings look alike, and so do all types of numbers.
Token token_for(std::string_view word, int line, const Syntax& syntax) {
  if (word.size() > 1 && syntax.string_quotes.find(word.back()) != std::string_view::npos)
    return {"\"", line, false};
  if (is_among(word, syntax.number_types)) return {"int", line, false};
  return {word, line, is_word_character(word[0]) && !is_digit(word[0]) && !is_among(word, syntax.keywords)};
}

// Cuts the same tokens alike, however they are laid out.
class Cutter {
 public:
  explicit Cutter(const Syntax& syntax) : syntax_(syntax), has_braces_(syntax.function_words.empty()) {}

  void end_line() {
    if (!has_braces_ && brackets_ <= 0) end_clause();
  }

  void add(const Token& token) {
    const std::string_view word = token.text;
    if (is_among(word, syntax_.function_words)) end_function();
    if (has_braces_ && word == "{" && (braces_ > 0 || follows_bracket_)) ++braces_;
    if (is_among(word, {";", "and", "or", "else"}) || (has_braces_ && is_among(word, {"{", "}"})))
      end_clause();
    if (has_braces_ && (word == "}" ? braces_ > 0 && --braces_ == 0 : braces_ == 0 && word == ";"))
      end_function();
    if (word == ";" || is_among(word, syntax_.ornaments)) return;

    follows_bracket_ = word == ")";
    if (is_among(word, {"if", "for", "while"}) && clause_.empty()) depth_of_heading_ = brackets_;
    brackets_ += is_among(word, {"(", "["}) ? 1 : is_among(word, {")", "]"}) ? -1 : 0;
    clause_.push_back(token);
    const bool ends_heading = brackets_ == depth_of_heading_ && word == (has_braces_ ? ")" : ":");
    if (ends_heading) depth_of_heading_.reset();
    if (ends_heading || clause_.size() == longest_clause) end_clause();
  }

  std::vector<Function> finish() && {
    end_clause();
    return std::move(functions_);
  }

 private:
  void end_clause() {
    if (!clause_.empty()) functions_.back().push_back(std::exchange(clause_, {}));
  }
  void end_function() {
    end_clause();
    functions_.emplace_back();
  }

  const Syntax& syntax_;
  bool has_braces_;
  std::vector<Function> functions_{1};
  Clause clause_;
  int braces_ = 0, brackets_ = 0;  // the first within a function
  std::optional<int> depth_of_heading_;
  bool follows_bracket_ = false;
};

std::vector<Function> functions_of(std::string_view code, const Syntax& syntax) {
  Cutter cutter(syntax);
  Lexer lexer(code, syntax);
  std::size_t counted = 0;
  int line = 1;
  bool starts_line = true;
  bool skips_line = false;
  for (std::string_view word; !(word = lexer.next()).empty();) {
    line += static_cast<int>(std::ranges::count(code.substr(counted, lexer.offset() - counted), '\n'));
    counted = lexer.offset();
    const Token token = token_for(word, line, syntax);
    if (starts_line) skips_line = is_among(token.text, syntax.heading_words);
    starts_line = word == "\n";
    if (starts_line) cutter.end_line();
    if (!starts_line && !skips_line) cutter.add(token);
  }
  return std::move(cutter).finish();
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

std::vector<Fingerprint> fingerprints_of(const std::vector<SourceFile>& files, const Hashes& given) {
  std::vector<Fingerprint> prints;
  Clause both;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (!is_code_name(files[file].name)) continue;
    const std::string code = text::indented(text::decode(files[file].bytes).substr(0, file_size_limit), "");
    for (const Function& clauses : functions_of(code, runtime_of(files[file].name).syntax)) {
      for (std::size_t first = 0; first < clauses.size(); ++first) {
        for (std::size_t second = first + 1; second < std::min(clauses.size(), first + 2 + widest_gap);
             ++second) {
          const Clause& one = clauses[first];
          const Clause& another = clauses[second];
          both = one;
          both.insert(both.end(), another.begin(), another.end());
          if (const std::uint64_t hash = hash_of(both); !given.contains(hash)) {
            prints.push_back(
                {hash,
                 static_cast<int>(both.size()),
                 second == first + 1,
                 file,
                 {{{one.front().line, one.back().line}, {another.front().line, another.back().line}}}});
          }
        }
      }
    }
  }
  return prints;
}

}  // namespace arena::similarity
