#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/config/value.hpp"

// Commands are declared as data, so that one file alone includes the parser.
namespace arena::cli {

struct Option {
  enum class Need { optional, required, one_or_more, any_number };

  std::string name;     // "--jobs", "-o,--out", or "CONFIG" for a positional one
  std::string value{};  // what help calls its value; empty for a switch
  std::string help{};
  Need need = Need::optional;

  bool is_positional() const { return !name.starts_with('-'); }
  std::string key() const { return name.substr(name.find(',') + 1); }
};

struct Arguments {
  std::map<std::string, std::vector<std::string>> given;  // by key
  std::vector<std::string> words;                         // the whole command line

  bool has(const std::string& key) const { return given.contains(key); }
  const std::string& text(const std::string& key) const { return given.at(key).back(); }
  std::vector<std::string> all(const std::string& key) const {
    return has(key) ? given.at(key) : std::vector<std::string>();
  }
  std::optional<config::Value> value(const std::string& key) const;
};

struct Command {
  std::string name;
  std::string summary;  // empty for one that only a program runs, which the help leaves out
  std::vector<std::string> examples;
  std::vector<Option> options;
  std::function<int(const Arguments&)> run;  // gives the exit status
  std::vector<Command> subcommands{};
};

Command run_command();
Command league_command();
Command games_command();
Command match_command();
Command new_command();
Command build_command();
Command check_command();
Command handout_command();
Command grade_command();
Command serve_command();
Command backup_command();
Command site_job_command();
Command gradescope_command();
Command autograde_command();
Command solve_command(
    const std::vector<std::string>& words);  // whose options depend on the game that is named
Command test_game_command();
Command test_rubric_command();
Command replay_game_command();
Command play_command();
Command referee_command();
Command report_command();
Command merge_command();
Command doctor_command();
Command cache_command();

// The whole program.
int main(int argc, char** argv);

// Runs the command that the words name, or prints the help or the version. Bad usage is an InputError.
int dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words);

}  // namespace arena::cli
