#include <fcntl.h>
#include <fmt/core.h>
#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "platforms/starter.hpp"
#include "players/runtimes/runtime.hpp"
#include "plugins/catalog.hpp"

namespace arena::cli {
namespace {

// False if something of that name is there already.
bool write_new_file(const fs::path& path, std::string_view bytes) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file && errno == EEXIST) return false;
  if (file && write_all(file.get(), bytes)) return true;
  const int error = errno;
  if (file) ::unlink(path.c_str());
  fail_on_path(path.string() + ": cannot be written", error);
}

// Gives the file's name, unless there is one already.
std::string write_editor_settings(const Runtime& runtime, const fs::path& folder) {
  const SourceFile settings = runtime.editor_settings();
  return write_new_file(folder / settings.name, settings.bytes) ? settings.name : "";
}

std::string path_word(const fs::path& path) {
  return text::shell_word(path.string().starts_with('-') ? "./" + path.string() : path.string());
}

// For the student and their editor to read. Bots always get the game's own.
void copy_rules(const GameKit& kit, const Runtime& language, const fs::path& folder) {
  for (const auto& [name, bytes] : kit.public_files()) {
    if (name == kit.header && name != kit.rules_file() && !language.is_compiled) continue;
    const fs::path copy = folder / name;
    make_folders(copy.parent_path());
    if (!write_new_file(copy, bytes) &&
        (fs::file_size(copy) != bytes.size() || read_file(copy, bytes.size()) != bytes)) {
      console::warn(fmt::format("{} is not the game's present {}, and was left as it is", copy.string(),
                                name == kit.header ? "header" : "file"));
    } else if (name == kit.rules_file()) {
      console::print(fmt::format("The rules are in {}.\n", path_word(copy)));
    }
  }
}

int write_starter(const Arguments& arguments) {
  const Game& game = named_game(*arguments.value("GAME"));
  fs::path file = arguments.value("NAME")->text();
  if (!file.has_filename() || file.filename() == "." || file.filename() == "..")
    throw InputError("NAME must be a name for the bot, such as mybot");
  const auto language = arguments.value("--language");
  const Runtime& runtime = language ? read_runtime(*language) : runtime_of(file);
  if (!is_source_name(file)) file += runtime.extension();
  if (&runtime_of(file) != &runtime)
    throw InputError(fmt::format("{} is no name for a bot in {}", file.string(), runtime.name));
  const std::optional<std::string> starter = find_starter(game, runtime);
  if (!starter) throw InputError(game.kit().starter.string() + runtime.extension() + " does not exist");
  if (game.kit().python_rules.contains(file.filename()))
    throw InputError(file.filename().string() + " is the name of the game's own file; choose another name");
  make_folders(file.parent_path());
  if (!write_new_file(file, *starter))
    throw InputError(file.string() + " already exists, and was left as it is; choose another name");

  const std::string settings = write_editor_settings(runtime, file.parent_path());
  const std::string bot = path_word(file);
  const std::string game_word = game.hash().empty() ? game.name() : text::shell_word(arguments.text("GAME"));
  console::print(fmt::format("Wrote {}, a legal but weak {} bot{}.\n", bot, game.name(),
                             settings.empty() ? "" : ", and " + settings + ", which shows editors the SDK"));
  copy_rules(game.kit(), runtime, file.parent_path());
  const bool plays_alone = game.read_rules({}, 0)->sides() == 1;
  console::print(fmt::format(
      "\nNext:\n  arena check {0}{2}\n  arena match {0} builtin:random{2}\n  arena play {1}{3}\n", bot,
      game_word, game.hash().empty() ? "" : " --game " + game_word, plays_alone ? "" : ' ' + bot));
  return 0;
}

int write_game(const Arguments& arguments) {
  fs::path folder = arguments.value("NAME")->path().lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  const std::string name = folder.filename();
  if (!is_game_name(name))
    throw InputError(fmt::format("NAME is {}, but {}", text::in_quotes(name), game_name_rule));
  if (is_reserved_name(text::lower(name))) throw InputError(name + " is a bundled game; choose another name");
  if (is_there(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw InputError(folder.string() + " already exists, and was left as it is; choose another name");

  const auto language = arguments.value("--language");
  const Runtime& runtime = language ? read_runtime(*language) : default_runtime();
  if (!runtime.is_compiled && (name.find('-') != std::string::npos || name == "game"))
    throw InputError(fmt::format("bots could not import {}.py; choose another name, with no hyphen", name));

  make_folders(folder);
  const std::string nim = runtime.is_compiled ? "nim.hpp" : "nim.py";
  const std::string rules = name + nim.substr(3);
  for (const std::string& file :
       {"game" + runtime.extension(), nim, std::string("rubric.yaml"), std::string("starter.cpp")}) {
    if (file == "starter.cpp" && !runtime.is_compiled) continue;
    // In this order, no replacement is itself replaced.
    std::string content = read_file(installation::starters() / "game" / file, mebibyte);
    content = text::replaced(content, "nim_game", text::replaced(name, "-", "_") + "_game");
    content = text::replaced(content, nim, rules);
    content = text::replaced(content, "from nim ", fmt::format("from {} ", name));
    content = text::replaced(content, "\"nim\"", text::in_quotes(name));
    write_file(folder / (file == nim ? rules : file), content);
  }
  write_editor_settings(runtime, folder);
  console::print(fmt::format(
      "Wrote {0}, a whole game. Its rules, in {1}, are those of Nim until you change them.\n\nNext:\n"
      "  arena test-game {0}\n  arena solve {0}\n  arena play {0} builtin:perfect\n  arena new {0} mybot\n",
      path_word(folder), rules));
  return 0;
}

}  // namespace

Command new_command() {
  return {"new",
          "Write a starter bot, or a game of your own",
          {"arena new cakes mybot", "arena new cakes mybot --language python", "arena new game mygame"},
          {game_argument(),
           {"NAME", "", "The bot goes in NAME.cpp or NAME.py; after `game`, the game in NAME/",
            Option::Need::required},
           {"--language", text::joined(of_each_runtime(&Runtime::key), "|"),
            fmt::format("The language of the bot or the game (default: {})", default_runtime().key)}},
          [](const Arguments& arguments) {
            return arguments.text("GAME") == "game" ? write_game(arguments) : write_starter(arguments);
          }};
}

}  // namespace arena::cli
