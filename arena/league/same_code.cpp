#include "league/same_code.hpp"

#include <set>

#include "players/runtimes/runtime.hpp"
#include "players/sources/lexer.hpp"

namespace arena::league {
namespace {

// Indentation stays, and so does whether two tokens touch.
std::string without_comments(std::string_view code, const Syntax& syntax) {
  std::string bare = "\n";
  Lexer lexer(code, syntax);
  for (std::size_t end = 0; end < code.size(); end = lexer.offset()) {
    const std::string_view token = lexer.next();
    const bool ends_line = token.empty() || token == "\n";
    const std::string_view gap = code.substr(end, lexer.offset() - token.size() - end);
    // Languages differ in whether a backslash continues a comment.
    if (gap.find('\\') != std::string_view::npos || (bare.back() == '\n' && !ends_line)) {
      bare += gap;
    } else if (!gap.empty() && !ends_line) {
      bare += ' ';
    }
    if (!ends_line || bare.back() != '\n') bare += ends_line ? "\n" : token;
  }
  return bare;
}

std::multiset<std::pair<std::string, std::string>> parts_of(const Sources& sources) {
  std::multiset<std::pair<std::string, std::string>> parts;
  for (const SourceFile& file : sources.files) {
    const bool is_unit = std::ranges::count(sources.units, file.name) > 0;
    parts.emplace(
        is_unit ? folder_prefix(file.name) : file.name,
        is_code_name(file.name) ? without_comments(file.bytes, runtime_of(file.name).syntax) : file.bytes);
  }
  return parts;
}

}  // namespace

bool is_same_code(const Sources& one, const Sources& another) {
  return one.predefined == another.predefined && parts_of(one) == parts_of(another);
}

}  // namespace arena::league
