#include <fmt/core.h>
#include <sys/socket.h>

#include <cerrno>

#include "base/system/installation.hpp"
#include "base/text/escape.hpp"
#include "players/runtimes/python/interpreter.hpp"
#include "players/runtimes/python/python.hpp"

namespace arena::python {
namespace {

const Syntax& syntax() {
  static const Syntax syntax{
      .line_comment = "#",
      .string_quotes = "\"'",
      .has_triple_quotes = true,
      .keywords = {"if",     "else",  "for",  "while", "return", "break", "continue", "class",
                   "and",    "or",    "not",  "try",   "def",    "elif",  "in",       "is",
                   "lambda", "yield", "None", "True",  "False",  "range", "len"},
      .ornaments = {";", "\\"},
      .number_types = {"int"},
      .heading_words = {"\"", "import", "from"},
      .function_words = {"def", "class"}};
  return syntax;
}

// By a method of the game's own, or else by its name, in quotes or in an import.
bool mentions(const std::string& code, const Game& game) {
  const std::string method = game.traits().telling_method;
  const auto has = [&](const std::string& words) { return code.find(words) != std::string::npos; };
  return method.empty() ? has('"' + game.name() + '"') || has("from " + game.name() + ' ') ||
                              has("import " + game.name() + '\n')
                        : has(method);
}

// Loaded first, the host stands in for the system's clocks.
Invocation host(const Packages& packages) {
  Invocation command = interpreter(packages).command;
  command.environment.emplace_back("LD_PRELOAD=arena-python.so");
  return command;
}

Invocation game_host() {
  Invocation command = interpreter().command;
  command.arguments.emplace_back("game");
  return command;
}

BotPolicy policy(const Packages& packages) {
  // Some modules probe for epoll, or ask the name service for a home folder, merely when they are imported,
  // and do without.
  BotPolicy policy{
      .refused = {{"epoll_create", ENOSYS}, {"epoll_create1", ENOSYS}, {"socket", EACCES, AF_UNIX}},
      .readable = standard_library_folders()};
  // So does ncurses as it looks for the terminal, and doctest and pdb import it through readline.
  policy.refused.insert(policy.refused.end(), {{"setfsuid", EPERM}, {"setfsgid", EPERM}});
  // Numerical libraries place their memory, and look for the number of cores, but also do without.
  if (!packages.empty())
    policy.refused.insert(policy.refused.end(),
                          {{"mbind", ENOSYS}, {"get_mempolicy", ENOSYS}, {"pipe", EPERM}, {"pipe2", EPERM}});
  for (const fs::path& folder : interpreter(packages).places) {
    policy.readable.insert(folder);
    // A user's own, amid Python's. To hide it, each of its neighbours needs a rule.
    if (std::error_code absent; fs::exists(folder / "site-packages", absent))
      policy.hidden.insert(folder / "site-packages");
  }
  return policy;
}

std::vector<std::string> debian_packages(const Packages& packages) {
  std::vector<std::string> names{"python3"};
  std::ranges::transform(packages, std::back_inserter(names), debian_package_of);
  return names;
}

SourceFile editor_settings() {
  return {"pyrightconfig.json",
          fmt::format("{{\"extraPaths\": [{}]}}\n", text::json_string(installation::python_sdk().string()))};
}

std::string debugging_advice(const std::string& /*command*/) {
  return "It stops in the debugger wherever its code calls breakpoint().";
}

}  // namespace

const Runtime& runtime() {
  static const Runtime runtime{.key = "python",
                               .name = "Python",
                               .extensions = {".py"},
                               .source_words = "Python file (.py)",
                               .bot_mark = "class Player",
                               .is_for_scripts = true,
                               .syntax = syntax(),
                               .outline = outline,
                               .gather = gather,
                               .choose = choose,
                               .define = define,
                               .mentions = mentions,
                               .with_game = with_games_rules,
                               .make_builder = make_builder,
                               .debian_packages = debian_packages,
                               .host = host,
                               .policy = policy,
                               .game_host = game_host,
                               .while_loading = "its file was run",
                               .editor_settings = editor_settings,
                               .debugger = "breakpoint()",
                               .debugging_advice = debugging_advice};
  return runtime;
}

}  // namespace arena::python
