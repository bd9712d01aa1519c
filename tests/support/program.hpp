#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "base/system/child.hpp"
#include "support/folders.hpp"

namespace arena::test {

struct Outcome {
  int status = 0;  // the exit status, or 128 plus the signal
  std::string out, err;
  std::string command;  // as a user would type it, if a Desk ran it to its end

  nlohmann::json json() const;  // of `out`; fails the test, showing `err`, if that is not JSON
};

// A started program whose output goes to files.
class Running {
 public:
  Running(Invocation command, const std::string& input);

  Child& process() { return process_; }
  Outcome finish();

 private:
  Scratch streams_;
  Child process_;
};

// A folder in which a test uses the real arena, as a user would.
class Desk : public Scratch {
 public:
  Desk();

  // What runs as `arena`, and with which variables. All tests share one cache, which keeps them quick.
  std::vector<std::string> program;
  std::vector<std::string> environment;

  Running start(const std::vector<std::string>& arguments, const std::string& input = "") const;
  Outcome arena(const std::vector<std::string>& arguments, const std::string& input = "") const;

  // A bash script, with the arena on its PATH. It ends at the first command that fails, and the test fails
  // and stops unless the script's exit status is this one.
  Outcome shell(const std::string& script, int status = 0) const;

  // One statement on an SQLite file. Gives a line for each row, with | between its columns.
  std::string query(const std::string& file, const std::string& sql, int status = 0) const;

  // Writes the config, runs it with --format json, and requires success.
  nlohmann::json run(const std::string& config, const std::vector<std::string>& more_arguments = {}) const;
};

// Gradescope's g++-11, or the nearest that this system has; ./dev test installs it.
std::string old_compiler();

// An entrant's row in the JSON of a run.
const nlohmann::json& standing_of(const nlohmann::json& results, const std::string& name);

// The source of a cakes bot with this body for move(cakes, last), and any other members.
std::string cakes_bot(const std::string& move_body, const std::string& members = "");

// The same in Python. The body is one line, and stands on line 5 after the lines of `preamble`.
std::string python_bot(const std::string& move_body, const std::string& preamble = "");

}  // namespace arena::test
