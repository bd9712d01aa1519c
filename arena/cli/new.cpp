#include <fcntl.h>
#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/command.hpp"
#include "games/registry.hpp"
#include "players/sources/sources.hpp"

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

int write_starter(const Arguments& arguments) {
  const std::string game = read_game(*arguments.value("GAME")).name();
  fs::path file = arguments.value("NAME")->text();
  if (!file.has_filename() || file.filename() == "." || file.filename() == "..")
    throw InputError("NAME must be a name for the bot, such as mybot");
  if (!is_source_name(file)) file += ".cpp";
  const std::string starter = read_file(installation::starters() / (game + ".cpp"), mebibyte);
  make_folders(file.parent_path());
  if (!write_new_file(file, starter))
    throw InputError(file.string() + " already exists, and was left as it is; choose another name");

  const fs::path flags = file.parent_path() / "compile_flags.txt";
  const bool wrote_flags =
      write_new_file(flags, fmt::format("-xc++\n-std=c++20\n-I{}\n", installation::sdk_headers().string()));
  const std::string bot =
      text::shell_word(file.string().starts_with('-') ? "./" + file.string() : file.string());
  console::print(
      fmt::format("Wrote {0}, a legal but weak {1} bot{2}.\n\nNext:\n"
                  "  arena check {0}\n  arena match {0} builtin:random\n  arena play {1} {0}\n",
                  bot, game, wrote_flags ? ", and compile_flags.txt, which shows editors the SDK" : ""));
  return 0;
}

}  // namespace

Command new_command() {
  return {"new",
          "Write a starter bot",
          {"arena new cakes mybot"},
          {{"GAME", "", text::joined(game_names()), Option::Need::required},
           {"NAME", "", "The bot goes in NAME.cpp", Option::Need::required}},
          write_starter};
}

}  // namespace arena::cli
