#include "players/sources/defaults.hpp"

#include <fmt/core.h>
#include <boost/range/adaptor/reversed.hpp>

#include "base/text/words.hpp"
#include "players/sources/lexer.hpp"

namespace arena {

Tokens::Tokens(const SourceFile& file, const Syntax& syntax) : file_(file) {
  Lexer lexer(file.bytes, syntax);
  for (int depth = 0; tokens_.empty() || !tokens_.back().text.empty();) {
    const std::string_view text = lexer.next();
    if (is_among(text, {")", "]", "}"})) --depth;
    tokens_.push_back({text, lexer.offset(), depth});
    if (is_among(text, {"(", "[", "{"})) ++depth;
  }
}

std::vector<std::size_t> Tokens::places_of(std::string_view name) const {
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    if (word(at) == name) places.push_back(at);
  }
  return places;
}

bool Tokens::is_indented(std::size_t at) const {
  const std::size_t line = file_.bytes.find_last_of("\r\n", tokens_[at].end - 1) + 1;
  return is_among(file_.bytes.substr(line, 1), {" ", "\t"});
}

bool Tokens::is_equals_sign(std::size_t at) const {
  return word(at) == "=" && word(at + 1) != "=" &&
         !is_among(word(at - 1), {"=", "!", "<", ">", "+", "-", "*", "/"});
}

Span Tokens::rest_of_line(std::size_t at) const {
  std::size_t last = at;
  while (!is_among(word(last + 1), {"\n", ""})) ++last;
  return {tokens_[at].end, tokens_[last].end};
}

std::optional<Span> Tokens::value_after(std::size_t sign, int depth, const Words& enders,
                                        std::string_view name) const {
  std::size_t last = sign;
  for (std::size_t next = sign + 1; !word(next).empty() && tokens_[next].depth >= depth; ++next) {
    if (tokens_[next].depth == depth && is_among(word(next), enders)) break;
    if (word(next) == name) return std::nullopt;
    if (word(next) != "\n") last = next;
  }
  return Span{tokens_[sign].end, tokens_[last].end};
}

std::vector<Span> Tokens::defaults_among(const std::vector<Span>& outermost, const std::vector<Span>& inner,
                                         std::string_view name) const {
  if (!outermost.empty()) return outermost;
  if (inner.size() <= 1) return inner;
  throw UnusableSources(fmt::format("{}:{} sets {}, and so does line {}; give its default a name of its own",
                                    file_.name, line_number(inner[0].begin), name,
                                    line_number(inner[1].begin)));
}

void Tokens::refuse(std::size_t at, const std::string& reason) const {
  throw UnusableSources(fmt::format("{}:{} {}", file_.name, line_number(tokens_[at].end), reason));
}

std::size_t Tokens::line_number(std::size_t offset) const {
  return text::lines(std::string_view(file_.bytes).substr(0, offset)).size();
}

void replace_values(SourceFile& file, const std::vector<Span>& in_order, const std::string& code) {
  for (const Span& span : boost::adaptors::reverse(in_order)) {
    const std::string old = file.bytes.substr(span.begin, span.end - span.begin);
    std::string replacement;
    for (auto breaks = std::ranges::count(old, '\n'); breaks > 0; --breaks) replacement += " \\\n";
    file.bytes.replace(span.begin, old.size(), replacement.append(" ").append(code));
  }
}

}  // namespace arena
