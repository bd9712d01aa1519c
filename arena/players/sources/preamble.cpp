#include "players/sources/preamble.hpp"

#include <array>

#include "players/sources/lexer.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

bool is_sdk_header(std::string_view name) {
  return is_among(name, {"arena/sdk.hpp", "arena/cakes.hpp", "arena/castles.hpp", "arena/rpg.hpp",
                         "arena/war.hpp", "arena/position.hpp"});
}

// Those mean the same in any order.
bool is_standard_header(std::string_view name) {
  return name.find_first_of("./") == std::string_view::npos ||
         is_among(name, {"bits/stdc++.h", "assert.h", "limits.h", "math.h", "stdint.h", "stdio.h", "stdlib.h",
                         "string.h", "time.h"});
}

// No standard header defines such a name.
bool is_include_guard(std::string_view name) {
  return std::ranges::any_of(std::array{"_H", "_H_", "_HPP", "_HPP_", "_INCLUDED"},
                             [&](const char* ending) { return name.ends_with(ending); });
}

bool is_line_end(std::string_view token) { return token == "\n" || token.empty(); }

// Follows one unit as the preprocessor would. Each step gives whether the way is still clear.
class PreambleReader {
 public:
  explicit PreambleReader(const Sources& sources) : sources_(sources) {}

  Preamble found;

  bool read(const SourceFile& file) {
    if (!files_read_.insert(file.name).second) return false;
    Lexer lexer(file.bytes);
    for (std::string_view token; found.header.empty() && !(token = lexer.next()).empty();) {
      if (token != "\n" && (token != "#" || !read_directive(lexer, file))) return false;
    }
    // A backslash can join the halves of a name.
    return file.bytes.find('\\') >= lexer.offset();
  }

  const SourceFile* own_file(const std::optional<std::string>& name) const {
    const auto file = std::ranges::find(sources_.files, name, &SourceFile::name);
    return file == sources_.files.end() ? nullptr : &*file;
  }

 private:
  bool read_directive(Lexer& lexer, const SourceFile& file) {
    const std::string_view directive = lexer.next();
    if (directive == "include") {
      const std::optional<Include> include = lexer.read_header_name();
      return is_line_end(lexer.next()) && follow(include, file);
    }
    const std::string name(lexer.next());
    if (directive == "pragma") return name == "once" && is_line_end(lexer.next());
    // The compiler's, the SDK's and the arena's own macros have values before the source begins.
    if (name.empty() || !is_word_character(name[0]) || name[0] == '_' || name.starts_with("ARENA_") ||
        sources_.predefined.contains(name))
      return false;
    const bool is_new = found.macros.insert(name).second;
    if (directive != "define")
      return directive == "ifndef" && is_new && is_include_guard(name) && is_line_end(lexer.next());
    while (!is_line_end(lexer.next())) {
    }
    return true;
  }

  bool follow(const std::optional<Include>& include, const SourceFile& from) {
    if (!include) return false;
    const SourceFile* beside = own_file(contained_name(folder_prefix(from.name) + include->spelling));
    const SourceFile* at_top = own_file(contained_name(include->spelling));
    if (include->quoted && (beside != nullptr || at_top != nullptr))
      return read(beside != nullptr ? *beside : *at_top);
    if (is_sdk_header(include->spelling)) found.header = include->spelling;
    return !found.header.empty() || (at_top == nullptr && is_standard_header(include->spelling));
  }

  const Sources& sources_;
  std::set<std::string> files_read_;
};

}  // namespace

std::optional<Preamble> preamble_of(const Sources& sources) {
  std::optional<Preamble> all;
  for (const std::string& unit : sources.units) {
    PreambleReader reader(sources);
    const SourceFile* file = reader.own_file(unit);
    if (file == nullptr || !reader.read(*file) || reader.found.header.empty()) return std::nullopt;
    if (!all) all = reader.found;
    if (all->header != reader.found.header) return std::nullopt;
    all->macros.merge(reader.found.macros);
  }
  return all;
}

}  // namespace arena
