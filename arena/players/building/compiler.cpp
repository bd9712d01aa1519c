#include "players/building/compiler.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <sstream>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/words.hpp"
#include "host/protocol.hpp"
#include "players/building/search_paths.hpp"

namespace arena {
namespace {

using protocol::CompilerEnd;

// Reads to the end, keeping the beginning. False if there was more than the limit.
bool collect_messages(int descriptor, std::string& kept, std::size_t kept_size) {
  std::array<char, kept_messages_size> buffer{};
  for (std::size_t total = 0; total <= compiler_output_limit;) {
    check_interrupt();
    pollfd readable{descriptor, POLLIN, 0};
    if (poll(&readable, 1, 100) <= 0) continue;
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0) return true;
    if (count < 0) continue;
    total += static_cast<std::size_t>(count);
    kept.append(buffer.data(), std::min(static_cast<std::size_t>(count), kept_size - kept.size()));
  }
  return false;
}

// Hanging up makes the supervisor end the compiler's whole group, which killing the supervisor would not.
struct Supervisor {
  Descriptor socket;
  Child process;

  ~Supervisor() {
    shutdown(socket.get(), SHUT_RDWR);
    process.wait();
  }
};

// How many processes the kernel has ended for want of memory.
std::int64_t out_of_memory_kills() {
  std::ifstream counters("/proc/vmstat");
  std::string name;
  for (std::int64_t count = 0; counters >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return 0;
}

std::optional<fs::path> chosen_compiler() {
  if (const std::string chosen = environment_variable("ARENA_CXX"); !chosen.empty())
    return find_program(chosen);
  for (const char* name : {"g++", "c++", "clang++"}) {
    if (auto found = find_program(name)) return found;
  }
  return std::nullopt;
}

// What a compiler, or another of the toolchain's programs, needs in order to run.
struct ToolNeeds {
  std::vector<std::string> environment;
  std::set<fs::path> runnable;
  std::string account;  // what it says of its own version and folders
};

// A wrapper may start a compiler that lies anywhere, so it is asked where its parts are.
void ask_for_folders(const fs::path& compiler, ToolNeeds& needs) {
  for (const std::vector<std::string>& question :
       {std::vector<std::string>{"-print-search-dirs"}, {"-v", "-E", "-xc++", "/dev/null"}})
    needs.account += run_to_end({compiler, question, needs.environment, "/"}).output;
  std::error_code absent;
  for (const std::string_view line : text::lines(needs.account)) {
    const bool is_list = line.starts_with("programs: =") || line.starts_with("libraries: =");
    if (!is_list && !line.starts_with(" /")) continue;
    std::istringstream folders(std::string(line.substr(is_list ? line.find('=') + 1 : 1)));
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (folder.starts_with('/') && fs::is_directory(folder, absent)) needs.runnable.insert(folder);
    }
  }
}

const ToolNeeds& needs_of(const fs::path& program) {
  static std::mutex mutex;
  static std::map<fs::path, ToolNeeds> known;
  const std::lock_guard lock(mutex);
  if (known.contains(program)) return known.at(program);
  const SearchPaths paths = SearchPaths::of(program);
  ToolNeeds needs{paths.environment(), paths.runnable_files(program)};
  needs.environment.emplace_back("LC_ALL=C");
  if (paths.is_users && program == chosen_compiler()) ask_for_folders(program, needs);
  return known[program] = std::move(needs);
}

}  // namespace

fs::path find_compiler() {
  if (auto found = chosen_compiler()) return *found;
  if (const std::string chosen = environment_variable("ARENA_CXX"); !chosen.empty())
    throw MachineError(fmt::format("ARENA_CXX names the compiler \"{}\", which was not found", chosen));
  throw MachineError("no C++ compiler was found; install g++, or name one in ARENA_CXX");
}

std::vector<std::string> standard_library_environment() {
  const std::optional<fs::path> compiler = chosen_compiler();
  if (!compiler) return {};
  // The real file's name ends in its version, and a later one also serves what was built for an earlier.
  const auto version = [](const fs::path& folder) {
    std::error_code absent;
    return fs::canonical(folder / "libstdc++.so.6", absent).filename().string();
  };
  const auto is_older = [](const std::string& a, const std::string& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  };
  std::string newest;
  for (const fs::path& folder : standard_library_folders())
    newest = std::max(newest, version(folder), is_older);
  std::vector<std::string> folders = SearchPaths::of(*compiler).libraries;
  folders.insert(folders.begin(), {compiler_prefix(*compiler) / "lib64", compiler_prefix(*compiler) / "lib"});
  for (const std::string& folder : folders) {
    if (is_older(newest, version(folder))) return {"LD_LIBRARY_PATH=" + folder};
  }
  return {};
}

std::vector<std::string> compiler_environment(const fs::path& compiler) {
  return needs_of(compiler).environment;
}

std::string compiler_surroundings(const fs::path& compiler) {
  const ToolNeeds& needs = needs_of(compiler);
  return text::joined(needs.environment, "\n") + needs.account;
}

std::string compiler_version(const fs::path& compiler) {
  const std::string said = run_to_end({compiler, {"--version"}, compiler_environment(compiler)}).output;
  return said.substr(0, said.find('\n'));
}

fs::path find_symbol_lister(const fs::path& compiler) {
  const std::string said =
      run_to_end({compiler, {"-print-prog-name=nm"}, compiler_environment(compiler)}).output;
  if (auto found = find_program(std::string(text::trim(said)))) return *found;
  throw MachineError("a bot of several files needs the program nm; install binutils");
}

bool is_clang(const fs::path& compiler) {
  return compiler_version(compiler).find("clang") != std::string::npos;
}

CompilerRun run_compiler(const Sandbox& sandbox, const fs::path& compiler, std::vector<std::string> arguments,
                         const fs::path& workspace, const fs::path& folder, CompilerTime time,
                         const fs::path& also_readable, std::size_t kept_size,
                         std::vector<std::string> environment) {
  const int seconds = std::max(1, time.seconds - static_cast<int>(time.spent));
  const std::int64_t kills_before = out_of_memory_kills();
  auto [near, far] = make_socket_pair(SOCK_SEQPACKET);
  Pipe output = make_pipe();
  arguments.insert(arguments.begin(), {"compile", compiler.string()});
  std::ranges::move(compiler_environment(compiler), std::back_inserter(environment));
  // Every path is relative: as a separate user, the compiler cannot pass through the folders above.
  environment.emplace_back("TMPDIR=..");
  Supervisor supervisor{std::move(near),
                        Child({installation::host(), arguments, environment, workspace / folder, far.get(),
                               output.writer.get(), output.writer.get()})};
  far.close();
  output.writer.close();

  const int socket = supervisor.socket.get();
  const bool started = sandbox.confine_compiler(socket, supervisor.process.pid(), compiler, workspace,
                                                also_readable, needs_of(compiler).runnable) &&
                       protocol::send_packet(socket, protocol::CompilerLimits{compiler_memory_limit,
                                                                              library_size_limit, seconds});
  CompilerRun run;
  if (started && !collect_messages(output.reader.get(), run.messages, kept_size)) {
    run.limit_passed =
        fmt::format("the compiler printed more than {} MiB of messages", compiler_output_limit / mebibyte);
    return run;
  }
  CompilerEnd end;
  const bool reported = started && protocol::receive_packet(socket, end);
  check_interrupt();
  if (!reported) throw MachineError("the compiler's supervisor ended early. " + run.messages);
  if (end.kind == CompilerEnd::not_started)
    fail_machine("cannot start the compiler " + compiler.string(), end.detail);
  if (end.kind == CompilerEnd::out_of_time)
    run.limit_passed = "the compiler needed more than " + text::counted(time.seconds, "second");
  if (end.kind == CompilerEnd::stalled)
    run.limit_passed = "the compiler stalled on something that is not an ordinary file";
  supervisor.process.wait();
  run.seconds = std::chrono::duration<double>(supervisor.process.processor_time()).count();
  run.succeeded = end.kind == CompilerEnd::ended && end.detail == 0;
  // A source can make the compiler say that a part of it was killed, but cannot move the kernel's count.
  const bool part_was_killed =
      run.messages.find("Killed") != std::string::npos && out_of_memory_kills() > kills_before;
  const int signal = WIFSIGNALED(end.detail) ? WTERMSIG(end.detail) : 0;
  run.was_killed =
      end.kind == CompilerEnd::ended && !run.succeeded &&
      (part_was_killed || signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP);
  return run;
}

}  // namespace arena
