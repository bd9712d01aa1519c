#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/text/quantities.hpp"
#include "base/text/unicode.hpp"
#include "players/runtimes/cpp/cpp.hpp"
#include "players/runtimes/cpp/scan.hpp"

namespace arena::cpp {
namespace {

const Syntax& syntax() {
  static const Syntax syntax{
      .line_comment = "//",
      .comment_begin = "/*",
      .comment_end = "*/",
      .string_quotes = "\"",
      .raw_string_prefixes = {"R", "LR", "uR", "UR", "u8R"},
      .long_marks = {"::"},
      .keywords = {"if",  "else", "for",   "while", "return", "break",  "continue", "class",
                   "and", "or",   "not",   "try",   "do",     "switch", "case",     "struct",
                   "new", "true", "false", "bool",  "void",   "char"},
      .ornaments = {"{", "}", "::", "std", "arena", "const", "constexpr", "static", "inline", "override",
                    "final", "public", "private", "protected", "noexcept", "explicit", "unsigned"},
      .number_types = {"int", "long", "short", "auto", "size_t", "double", "float"},
      .heading_words = {"#", "ARENA_BOT"}};
  return syntax;
}

Outline outline(const std::string& bytes) {
  Scan scan = scan_of(text::decode(bytes));
  return std::move(static_cast<Outline&>(scan));
}

bool mentions(const std::string& code, const Game& game) {
  return code.find("arena::" + game.name()) != std::string::npos ||
         code.find(game.name() + "::") != std::string::npos;
}

// A copy among the bot's files may be out of date, so it gives way to the game's own.
Sources with_games_header(Sources sources, const Game& game) {
  const std::string& name = game.kit().header;
  if (name.empty()) return sources;
  const std::string* header = game.kit().find(name);
  if (header == nullptr) {
    if (std::ranges::count(sources.files, name, &SourceFile::name) > 0) return sources;
    throw GameError(game.name(), fmt::format("has no {} beside its library, so no bot can be built", name));
  }
  std::erase_if(sources.files, [&](const SourceFile& file) { return file.name == name; });
  for (SourceFile& file : sources.files) {
    if (folded_name(base_name(file.name)) == folded_name(name))
      file.bytes =
          fmt::format("#include \"{}\"\n",
                      fs::path("/" + name).lexically_relative("/" + folder_prefix(file.name)).string());
  }
  sources.files.push_back({name, *header});
  return sources;
}

std::vector<std::pair<std::string, std::string>> build_limits() {
  const auto size = [](std::size_t bytes) { return text::format_size(static_cast<std::int64_t>(bytes)); };
  return {
      {"Compiling, as C++20",
       fmt::format("{}s for one source file, {}s for each further one, and {}s at most", compiler_seconds(1),
                   compiler_seconds(2) - compiler_seconds(1), most_compiler_seconds)},
      {"The compiler's memory, messages and result",
       fmt::format("{}, {} and {}", size(compiler_memory_limit), size(compiler_output_limit),
                   size(library_size_limit))}};
}

Invocation host(const Packages& /*packages*/) {
  static const std::vector<std::string> environment = standard_library_environment();
  return {installation::host(), {}, environment};
}

SourceFile editor_settings() {
  return {"compile_flags.txt",
          fmt::format("-xc++\n-std=c++20\n-I{}\n", installation::sdk_headers().string())};
}

std::string debugging_advice(const std::string& command) {
  return "To stop in the bot's code, start this under gdb, with `break FILE:LINE` or `break "
         "YourClass::move`, "
         "then `run`:\n  gdb -ex 'set breakpoint pending on' --args " +
         command;
}

}  // namespace

const Runtime& runtime() {
  static const Runtime runtime{
      .key = "cpp",
      .name = "C++",
      .extensions = {".cpp", ".cc", ".cxx", ".c++", ".c"},
      .header_extensions = {".h", ".hpp", ".hh", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp", ".tcc",
                            ".def"},
      .source_words = "C++ source file (.cpp, .cc or .cxx)",
      .bot_mark = "ARENA_BOT",
      .syntax = syntax(),
      .outline = outline,
      .gather = gather,
      .choose = choose,
      .define = define,
      .mentions = mentions,
      .is_compiled = true,
      .with_game = with_games_header,
      .make_builder = make_builder,
      .build_limits = build_limits(),
      .debian_packages = [](const Packages& /*packages*/) { return std::vector<std::string>{"g++"}; },
      .host = host,
      .policy =
          [](const Packages& /*packages*/) { return BotPolicy{.readable = standard_library_folders()}; },
      .while_loading = "its global variables were set up",
      .editor_settings = editor_settings,
      .debugger = "gdb",
      .debugging_advice = debugging_advice};
  return runtime;
}

}  // namespace arena::cpp
