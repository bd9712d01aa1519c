#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <span>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace arena::cli {
namespace {

void declare(CLI::App& parent, const Command& command) {
  CLI::App& app = *parent.add_subcommand(command.name, command.summary);
  app.group(command.summary.empty() ? "" : "Commands")
      ->footer("Example:\n  " + text::joined(command.examples, "\n  "));
  for (const Option& option : command.options) {
    const bool is_switch = option.value.empty() && !option.is_positional();
    CLI::Option* added =
        is_switch ? app.add_flag(option.name) : app.add_option(option.name)->type_name(option.value);
    added->description(option.help)
        ->required(option.need == Option::Need::required || option.need == Option::Need::one_or_more);
    if (option.need == Option::Need::one_or_more || option.need == Option::Need::any_number)
      added->expected(1, -1)->allow_extra_args();
    if (!option.is_positional()) added->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }
  for (const Command& subcommand : command.subcommands) declare(app, subcommand);
}

// The command that the leading words name; null where they name none.
const Command* find_command(const std::vector<Command>& commands, std::span<const std::string> words,
                            std::string& path) {
  if (words.empty() || words[0].starts_with('-')) return nullptr;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (!command.summary.empty()) names.push_back(command.name);
    if (command.name != words[0]) continue;
    path += ' ' + command.name;
    const Command* inner =
        command.subcommands.empty() ? nullptr : find_command(command.subcommands, words.subspan(1), path);
    return inner != nullptr ? inner : &command;
  }
  if (std::error_code absent; path == "arena" && fs::is_regular_file(words[0], absent))
    throw InputError("a command must come before a file, as in: arena check " + text::shell_word(words[0]));
  throw InputError(fmt::format("`{}` has no command {}; {}", path, text::in_quotes(words[0]),
                               text::suggestion(words[0], names)));
}

void refuse_unknown_flags(const Command& command, const std::string& path,
                          const std::vector<std::string>& words) {
  std::vector<std::string> flags{"--help"};
  for (const Option& option : command.options) {
    if (!option.is_positional()) flags.push_back(option.key());
  }
  for (const std::string& word : words) {
    if (word == "--") return;
    const std::string flag = word.substr(0, word.find('='));
    if (!flag.starts_with("--") || std::count(flags.begin(), flags.end(), flag) > 0) continue;
    throw InputError(
        fmt::format("`{}` has no option {}; {}", path, text::in_quotes(flag), text::suggestion(flag, flags)));
  }
}

}  // namespace

std::optional<config::Value> Arguments::value(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  return config::scalar_value(text(key), key);
}

int dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words) {
  CLI::App root("Plays, ranks and grades students' bots.", "arena");
  root.set_version_flag("--version", fmt::format("arena {}", installation::version()));
  for (const Command& command : commands) declare(root, command);
  root.require_subcommand(0, 1);
  root.footer(
      "A BOT is a source file, a folder of sources, a .so, or builtin:NAME.\n"
      "A GAME is the name of a bundled game, or the path of a game's folder or library.\n"
      "The manual begins at " +
      (installation::manual() / "README.md").string() +
      "\n\n"
      "Example:\n  arena new cakes mybot\n  arena check mybot.cpp\n  arena match mybot.cpp builtin:random");

  std::string path = "arena";
  const Command* command = find_command(commands, words, path);
  if (command != nullptr && command->subcommands.empty()) refuse_unknown_flags(*command, path, words);
  try {
    root.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    root.exit(request, help);
    console::print(help.str());
    return 0;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See `{} --help`.", error.what(), path));
  }
  if (command == nullptr || !command->run) {
    console::note(root.help());
    return 2;
  }

  const CLI::App* app = &root;
  while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
  Arguments arguments{{}, words};
  for (const Option& option : command->options) {
    const CLI::Option* parsed = app->get_option(option.key());
    if (parsed->count() > 0) arguments.given[option.key()] = parsed->results();
  }
  return command->run(arguments);
}

}  // namespace arena::cli
