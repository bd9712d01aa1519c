#include "players/sources/defines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <span>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/sources/lexer.hpp"

namespace arena {
namespace {

std::string python_literal(const std::string& value) {
  if (std::regex_match(value,
                       std::regex(R"([-+]?(0|[1-9]\d*|(\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?)|None)")))
    return value;
  if (text::lower(value) == "true") return "True";
  if (text::lower(value) == "false") return "False";
  const bool is_quoted = value.size() > 1 && value.front() == '"' && value.back() == '"';
  return text::json_string(is_quoted ? value.substr(1, value.size() - 2) : value);
}

// Where a file gives a name its default. Comments and strings do not count.
class DefaultFinder {
 public:
  struct Default {
    std::size_t begin = 0, end = 0;  // of the value, with the blanks before it
    bool is_variable = true;
  };

  DefaultFinder(const SourceFile& file, const std::string& name, bool is_python)
      : file_(file), name_(name), is_python_(is_python) {
    Lexer lexer(file.bytes, is_python);
    for (int depth = 0; tokens_.empty() || !tokens_.back().text.empty();) {
      const std::string_view text = lexer.next();
      if (is_among(text, {")", "]", "}"})) --depth;
      tokens_.push_back({text, lexer.offset(), depth});
      if (is_among(text, {"(", "[", "{"})) ++depth;
    }
  }

  bool is_mentioned() const { return std::ranges::count(tokens_, name_, &Token::text) > 0; }

  // Its macros, or else what sets it at the outermost level, or else the one place that sets it.
  std::vector<Default> find() const {
    std::vector<Default> macros;
    std::vector<Default> outermost;
    std::vector<Default> inner;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].text != name_) continue;
      if (!is_python_ && at >= 2 && word(at - 2) == "#" && word(at - 1) == "define") {
        macros.push_back({tokens_[at].end, tokens_[line_end(at) - 1].end, false});
      } else if (const std::optional<Default> binding = binding_at(at)) {
        const bool is_indented = is_python_ && is_among(file_.bytes.substr(line_offset(at), 1), {" ", "\t"});
        (tokens_[at].depth > 0 || is_indented ? inner : outermost).push_back(*binding);
      }
    }
    if (!macros.empty()) return macros;
    if (!outermost.empty()) return outermost;
    if (inner.size() > 1) {
      refuse(inner[0].begin, fmt::format("sets {}, and so does line {}; give its default a name of its own",
                                         name_, line_number(inner[1].begin)));
    }
    return inner;
  }

  // A macro would take the place of the declared name.
  void refuse_declaration() const {
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
      if (word(at) == name_ &&
          is_among(word(at - 1), {"int", "long", "unsigned", "size_t", "double", "float", "bool"}))
        refuse(tokens_[at].end,
               fmt::format("declares {0}, but no default; write one, as in `const int {0} = 2;`", name_));
    }
  }

 private:
  struct Token {
    std::string_view text;
    std::size_t end;
    int depth;  // in brackets
  };

  std::string_view word(std::size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }
  std::size_t line_offset(std::size_t at) const {
    return file_.bytes.find_last_of("\r\n", tokens_[at].end - 1) + 1;
  }
  std::size_t line_number(std::size_t offset) const {
    return text::lines(std::string_view(file_.bytes).substr(0, offset)).size();
  }
  [[noreturn]] void refuse(std::size_t offset, const std::string& reason) const {
    throw UnusableSources(fmt::format("{}:{} {}", file_.name, line_number(offset), reason));
  }
  std::size_t line_end(std::size_t at) const {
    while (!is_among(word(at), {"\n", ""})) ++at;
    return at;
  }
  bool is_equals_sign(std::size_t at) const {
    return word(at) == "=" && word(at + 1) != "=" &&
           !is_among(word(at - 1), {"=", "!", "<", ">", "+", "-", "*", "/"});
  }

  // In `A, B = 1, 2` and `A = B = 1` no text is the value of one name alone.
  void refuse_unpacking(std::size_t at) const {
    const auto is_target = [&](std::size_t place) {
      return !word(place).empty() && (is_among(word(place), {",", "."}) || is_word_character(word(place)[0]));
    };
    std::size_t first = at;
    std::size_t end = at;
    while (first > 0 && is_target(first - 1)) --first;
    while (is_target(end)) ++end;
    if (tokens_[at].depth > 0 || !is_equals_sign(end)) return;
    const std::span targets = std::span(tokens_).subspan(first, end - first);
    std::size_t next_end = end + 1;
    while (is_target(next_end)) ++next_end;
    const bool is_chained = (first > 0 && is_equals_sign(first - 1)) || is_equals_sign(next_end);
    if (is_chained || std::ranges::count(targets, ",", &Token::text) > 0)
      refuse(tokens_[at].end,
             fmt::format("sets {} together with other names; give it a line of its own", name_));
  }

  std::optional<Default> binding_at(std::size_t at) const {
    if (is_python_) refuse_unpacking(at);
    const int depth = tokens_[at].depth;
    std::size_t sign = at + 1;
    if (is_python_ && word(sign) == ":" && is_annotated(at)) {
      while (!is_among(word(sign), {"=", "\n", ""}) && tokens_[sign].depth >= depth &&
             (word(sign) != "," || tokens_[sign].depth > depth))
        ++sign;
    }
    const bool is_braced = !is_python_ && word(sign) == "{" && word(at - 1) != "=";
    if (!is_braced && !is_equals_sign(sign)) return std::nullopt;
    const int inner = depth + (is_braced ? 1 : 0);
    std::size_t last = sign;
    for (std::size_t next = sign + 1; !word(next).empty() && tokens_[next].depth >= inner; ++next) {
      const bool ends_statement = word(next) == "\n" && is_python_ && depth == 0;
      const bool ends_item = word(next) == "," && (!is_python_ || depth > 0);
      if (tokens_[next].depth == inner && (ends_statement || ends_item || word(next) == ";")) break;
      // It changes or passes on the value, rather than sets it.
      if (word(next) == name_) return std::nullopt;
      if (word(next) != "\n") last = next;
    }
    return Default{tokens_[sign].end, tokens_[last].end};
  }

  // As opposed to the end of `if NOISE:`.
  bool is_annotated(std::size_t at) const {
    return at == 0 || is_among(word(at - 1), {"\n", "(", ",", ".", ";"});
  }

  const SourceFile& file_;
  const std::string& name_;
  bool is_python_;
  std::vector<Token> tokens_;  // the last is empty
};

}  // namespace

std::string objection_to_define(const std::string& name, const std::string& value) {
  constexpr std::size_t longest = 100;
  if (name.size() > longest || !std::regex_match(name, std::regex(R"([A-Za-z_]\w*)")))
    return text::in_quotes(name) + " is not a name that a program can have";
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (value.empty() || value.size() > longest || !std::ranges::all_of(value, is_plain) ||
      value.find_first_of(",@\\") != std::string::npos) {
    return fmt::format(R"(the value of {} must be 1 to {} ASCII characters without , @ and \, but is {})",
                       name, longest, text::in_quotes(value));
  }
  return {};
}

std::pair<std::string, Defines> split_variant(const std::string& bot) {
  const std::size_t sign = bot.rfind('@');
  if (std::error_code absent; sign == std::string::npos || fs::exists(bot, absent)) return {bot, {}};
  Defines defines;
  for (std::size_t start = sign + 1; start <= bot.size();) {
    const std::string part = bot.substr(start, bot.find(',', start) - start);
    const std::size_t equals = part.find('=');
    if (equals == std::string::npos) return {bot, {}};
    defines.emplace_back(part.substr(0, equals), part.substr(equals + 1));
    start += part.size() + 1;
  }
  return {bot.substr(0, sign), defines};
}

std::string variant_of(const std::string& bot, const Defines& defines) {
  std::string written = bot;
  for (const auto& [name, value] : defines)
    written += fmt::format("{}{}={}", written.size() == bot.size() ? '@' : ',', name, value);
  return written;
}

Sources with_defines(Sources sources, const Defines& defines) {
  const bool is_python = is_python_name(sources.units.at(0));
  for (const auto& [name, value] : defines) {
    if (const std::string objection = objection_to_define(name, value); !objection.empty())
      throw UnusableSources(objection);
    const std::string code = is_python ? python_literal(value) : value;
    bool is_mentioned = false;
    bool is_variable = false;
    for (SourceFile& file : sources.files) {
      const DefaultFinder finder(file, name, is_python);
      is_mentioned = is_mentioned || finder.is_mentioned();
      std::vector<DefaultFinder::Default> defaults = finder.find();
      std::ranges::reverse(defaults);
      for (const DefaultFinder::Default& found : defaults) {
        is_variable = is_variable || found.is_variable;
        // Later lines keep their numbers.
        const std::string old = file.bytes.substr(found.begin, found.end - found.begin);
        std::string replacement;
        for (auto breaks = std::ranges::count(old, '\n'); breaks > 0; --breaks) replacement += " \\\n";
        file.bytes.replace(found.begin, old.size(), replacement.append(" ").append(code));
      }
    }
    if (!is_mentioned)
      throw UnusableSources(fmt::format("it never mentions {}, so all its variants would play alike", name));
    if (!is_python && is_variable) continue;
    sources.predefined[name] = code;
    for (const SourceFile& file : sources.files) {
      if (!is_python) DefaultFinder(file, name, false).refuse_declaration();
    }
  }
  return sources;
}

}  // namespace arena
