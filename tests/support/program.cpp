#include "support/program.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "base/text/escape.hpp"

namespace arena::test {

nlohmann::json Outcome::json() const {
  if (!nlohmann::json::accept(out)) FAIL("not JSON: ", out.substr(0, 2000), "\nstandard error: ", err);
  return nlohmann::json::parse(out);
}

Running::Running(Invocation command, const std::string& input) {
  const Descriptor in(::open(streams_.write("in", input).c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor out(::open(streams_.write("out", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Descriptor err(::open(streams_.write("err", "").c_str(), O_WRONLY | O_CLOEXEC));
  command.input = in.get();
  command.output = out.get();
  command.errors = err.get();
  process_ = Child(command);
}

Outcome Running::finish() {
  const int status = process_.wait();
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.read("out"),
          streams_.read("err")};
}

Desk::Desk()
    : program{(build_folder() / "bin" / "arena").string()},
      environment{"PATH=" + (build_folder() / "bin").string() + ":/usr/bin:/bin", "HOME=" + path().string(),
                  "ARENA_CACHE=" + (build_folder() / "test-cache").string(),
                  "ARENA_PYTHON=" + environment_variable("ARENA_PYTHON")} {}

Running Desk::start(const std::vector<std::string>& arguments, const std::string& input) const {
  std::vector<std::string> words(program.begin() + 1, program.end());
  words.insert(words.end(), arguments.begin(), arguments.end());
  return {{program.front(), words, environment, path()}, input};
}

Outcome Desk::arena(const std::vector<std::string>& arguments, const std::string& input) const {
  Outcome outcome = start(arguments, input).finish();
  outcome.command = "arena";
  for (const std::string& word : arguments) outcome.command += ' ' + text::shell_word(word);
  if (!input.empty()) outcome.command += " <<END\n" + input + "END";
  return outcome;
}

Outcome Desk::shell(const std::string& script, int status) const {
  const std::vector<std::string> words{"-euo", "pipefail", "-O", "inherit_errexit", "-c", script};
  Outcome outcome = Running({"/bin/bash", words, environment, path()}, "").finish();
  outcome.command = script;
  if (outcome.status != status)
    FAIL("exit status ", outcome.status, " from: ", script, "\n", outcome.out, outcome.err);
  return outcome;
}

std::string Desk::query(const std::string& file, const std::string& sql, int status) const {
  constexpr auto script = R"(import sqlite3, sys
for row in sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2]): print(*row, sep="|"))";
  return shell("python3 -c '" + std::string(script) + "' " + file + ' ' + text::shell_word(sql), status).out;
}

nlohmann::json Desk::run(const std::string& config, const std::vector<std::string>& more_arguments) const {
  write("tournament.yaml", config);
  std::vector<std::string> arguments{"run", "tournament.yaml", "--format", "json"};
  arguments.insert(arguments.end(), more_arguments.begin(), more_arguments.end());
  const Outcome outcome = arena(arguments);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return outcome.json();
}

std::string old_compiler() { return fs::exists("/usr/bin/g++-11") ? "g++-11" : "g++-12"; }

const nlohmann::json& standing_of(const nlohmann::json& results, const std::string& name) {
  for (const nlohmann::json& standing : results.at("standings")) {
    if (standing.at("name") == name) return standing;
  }
  throw std::out_of_range("no entrant " + name + " in " + results.dump());
}

std::string cakes_bot(const std::string& move_body, const std::string& members) {
  return "#include <arena/sdk.hpp>\n#include <cstdio>\nstruct Bot : arena::cakes::Player {\n"
         "  bool firstmove(int) override { return true; }\n  int move(int cakes, int last) override {\n    " +
         move_body + "\n    return last == 1 ? 2 : 1;\n  }\n  " + members + "\n};\nARENA_BOT(Bot)\n";
}

std::string python_bot(const std::string& move_body, const std::string& preamble) {
  return preamble +
         "class Player:\n  def firstmove(self, cakes):\n    return True\n  def move(self, cakes, last):\n   "
         " " +
         move_body + "\n    return 2 if last == 1 else 1\n";
}

}  // namespace arena::test
