#include "players/runtimes/python/interpreter.hpp"

#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/building/search_paths.hpp"

namespace arena::python {
namespace {

constexpr auto system_python = "/usr/bin/python3";

// Strings hash alike in every run, and so do objects where addresses can be fixed. That keeps sets in order.
Invocation python_command(const fs::path& program, const Packages& packages, const fs::path& runtime) {
  SearchPaths paths = SearchPaths::of(program);
  if (!runtime.empty()) paths.libraries.insert(paths.libraries.begin(), runtime);
  paths.libraries.push_back(
      installation::private_folder());  // for the host, whose path LD_PRELOAD would split at a space
  std::vector<std::string> environment = paths.environment();
  environment.emplace_back("PYTHONHASHSEED=0");
  environment.push_back("ARENA_PACKAGES=" + text::joined(std::vector(packages.begin(), packages.end()), " "));
  return {.program = program,
          .arguments = {"-S", "-B", "-Xutf8", installation::private_folder() / "python" / "main.py"},
          .environment = environment,
          .fixed_addresses = true};
}

std::string advice_on_missing(const fs::path& program, const std::vector<std::string>& missing) {
  std::vector<std::string> for_pip = missing;
  using Spellings = std::pair<std::string, std::string>;
  for (const auto& [imported, installed] :
       {Spellings("sklearn", "scikit-learn"), Spellings("skimage", "scikit-image"),
        Spellings("PIL", "pillow"), Spellings("cv2", "opencv-python"), Spellings("yaml", "pyyaml")})
    std::ranges::replace(for_pip, imported, installed);
  std::vector<std::string> for_apt(missing.size());
  std::ranges::transform(missing, for_apt.begin(), debian_package_of);
  const std::string command = program == system_python
                                  ? "sudo apt install " + text::joined(for_apt, " ")
                                  : fmt::format("{} -m pip install {}", text::shell_word(program.string()),
                                                text::joined(for_pip, " "));
  return fmt::format(
      "Python bots may import {}, but {} has no such package. Run `{}`, or name a Python that has it, "
      "such as a venv's or conda's, in ARENA_PYTHON.",
      text::joined(missing, " and "), program.string(), command);
}

// Asks the program about itself. If it fails, the last line that it prints is the cause.
Interpreter describe(const fs::path& program, const Packages& packages, const fs::path& runtime = {}) {
  Interpreter found{python_command(program, packages, runtime)};
  Invocation command = found.command;
  command.arguments.emplace_back("describe");
  const Finished described = run_to_end(command);
  const std::vector<std::string_view> lines = text::lines(described.output);
  const std::string_view last = lines.empty() ? "it failed" : lines.back();
  const Json answer = Json::parse(last, nullptr, false);
  if (answer.contains("missing")) throw MachineError(advice_on_missing(program, answer["missing"]));
  if (!answer.contains("places"))
    return {.absence = fmt::format("{} will not do ({})", program.string(), last)};
  found.version = answer["version"];
  found.newer_runtime = answer["runtime"].get<std::string>();
  for (const Json& place : answer["places"]) found.places.insert(place.get<std::string>());
  return found;
}

// The system's comes first: under root, bots run as a user who may not reach one in a home folder.
Interpreter find_interpreter() {
  std::vector<std::string> names{system_python, "python3",    "python3.13",
                                 "python3.12",  "python3.11", "python3.10"};
  std::string trouble = "none was found";
  if (const std::string chosen = environment_variable("ARENA_PYTHON"); !chosen.empty()) {
    names = {chosen};
    trouble = fmt::format("ARENA_PYTHON names {}, which was not found", text::in_quotes(chosen));
  }
  for (const std::string& name : names) {
    const std::optional<fs::path> program = find_program(name);
    if (!program) continue;
    Interpreter found = describe(*program, {});
    if (found.absence.empty()) return found;
    trouble = found.absence;
  }
  return {.absence = fmt::format("a Python bot needs CPython 3.10 or later, but {}. Install the package "
                                 "python3, or name an interpreter in ARENA_PYTHON.",
                                 trouble)};
}

const Interpreter& any_interpreter() {
  static const Interpreter found = find_interpreter();
  return found;
}

// One interpreter answers for all files, as starting one costs far more than an answer.
class Outliner {
 public:
  Outliner() {
    auto [near, far] = make_socket_pair(SOCK_STREAM);
    Invocation command = interpreter().command;
    command.arguments.emplace_back("outline");
    command.input = command.output = far.get();
    process_ = Child(command);
    socket_ = std::move(near);
  }

  // Null if Python cannot parse it.
  Json ask(const std::string& bytes) const {
    const std::string source = text::encoding_of(bytes).has_mark ? text::decode(bytes) : bytes;
    if (!write_all(socket_.get(), std::to_string(source.size()) + '\n' + source)) fail();
    std::string answer;
    std::array<char, 4096> buffer{};
    while (!answer.ends_with('\n')) {
      const ssize_t count = ::read(socket_.get(), buffer.data(), buffer.size());
      if (count == 0 || (count < 0 && errno != EINTR)) fail();
      if (count > 0) answer.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return Json::parse(answer);
  }

 private:
  [[noreturn]] static void fail() {
    check_interrupt();
    throw MachineError("the Python that reads the bots' files has ended early");
  }

  Child process_;
  Descriptor socket_;
};

Outline guess_outline(const std::string& bytes) {
  const std::string lines = '\n' + text::decode(bytes);
  return {lines.find("\nclass Player:") != std::string::npos ||
          lines.find("\nclass Player(") != std::string::npos};
}

}  // namespace

const Interpreter& interpreter(const Packages& packages) {
  if (!any_interpreter().absence.empty()) throw MachineError(any_interpreter().absence);
  if (packages.empty()) return any_interpreter();
  static std::mutex mutex;
  static std::map<Packages, Interpreter> known;
  const std::lock_guard lock(mutex);
  if (!known.contains(packages))
    known[packages] = describe(any_interpreter().command.program, packages, any_interpreter().newer_runtime);
  if (!known[packages].absence.empty())
    throw MachineError("the packages for Python bots cannot be imported: " + known[packages].absence);
  return known[packages];
}

std::string debian_package_of(const std::string& package) {
  return "python3-" + (package == "cv2" ? "opencv" : text::replaced(text::lower(package), "_", "-"));
}

Outline outline(const std::string& bytes) {
  if (!any_interpreter().absence.empty()) return guess_outline(bytes);
  static std::mutex mutex;
  static std::map<std::string, Outline> known;
  static const Outliner outliner;
  const std::string hash = sha256(bytes);
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(hash); found != known.end()) return found->second;
  const Json answer = outliner.ask(bytes);
  if (answer.is_null()) return known[hash] = guess_outline(bytes);
  Outline told{.declares_bot = answer.at("has_player"), .packages = answer.at("imports")};
  for (const std::string& module : told.packages) told.parts.insert(module + ".py");
  return known[hash] = told;
}

}  // namespace arena::python
