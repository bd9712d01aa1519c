#include "output/replay/unconfined_seat.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include <fstream>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/words.hpp"
#include "players/bot.hpp"

namespace arena {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

using protocol::Phase;
using protocol::Report;
using protocol::Request;

constexpr int sanitizer_status = 99;

// Returns in a new child; this process becomes the command.
void hand_this_process_to(Invocation command) {
  const pid_t referee = fork();
  if (referee < 0) fail_machine("cannot start the referee");
  if (referee == 0) {
    std::signal(SIGINT, SIG_IGN);  // Ctrl-C is for the debugger
    return;
  }
  dup2(command.input, STDIN_FILENO);
  if (!command.folder.empty()) fs::current_path(command.folder);
  command.arguments.insert(command.arguments.begin(), command.program);
  execve(command.program.c_str(), null_terminated(command.arguments).data(),
         null_terminated(command.environment).data());
  fail_machine("cannot start " + command.program.string());
}

}  // namespace

UnconfinedSeat::UnconfinedSeat(const Program& program, std::string game, const Limits& limits,
                               const std::vector<std::string>& environment)
    : program_(program), game_(std::move(game)), limits_(limits) {
  auto [near, far] = make_socket_pair(SOCK_STREAM);
  Descriptor replies(fcntl(near.get(), F_DUPFD_CLOEXEC, 0));
  if (!replies) fail_machine("cannot make a socket");
  if (!protocol::send_packet(near.get(), protocol::UserInput(), std::array{STDIN_FILENO}))
    fail_machine("cannot pass on standard input");
  channel_ = Channel({std::move(near), std::move(replies)});
  Invocation host = program.runtime->host(limits.packages);
  if (program.folder) host.folder = program.folder->start();
  host.arguments.insert(host.arguments.end(), {"direct", program.file.string()});
  host.input = far.get();
  host.output = host.errors = STDERR_FILENO;
  host.environment.insert(host.environment.end(), environment.begin(), environment.end());
  if (is_being_debugged()) {
    hand_this_process_to(host);
  } else {
    process_ = Child(host);
  }
}

std::optional<Fault> UnconfinedSeat::await(Phase phase) {
  Channel::Event event = Channel::Event::nothing;
  while (Channel::is_quiet(event)) {
    event = channel_.await(std::chrono::milliseconds(100));
    check_interrupt();
  }
  if (event == Channel::Event::hang_up) {
    Fault fault{FaultKind::crash, "was ended in the debugger."};
    if (process_.pid() > 0) fault = fault_from_status(process_.wait());
    if (process_.wait() == W_EXITCODE(sanitizer_status, 0))
      fault = {FaultKind::crash, "was stopped by the sanitizer, whose report is above."};
    fault.call = describe_phase(phase);
    return fault;
  }
  if (event == Channel::Event::garbage) return tampering_fault();
  const Report report = channel_.reply().header.report;
  if (report == Report::loaded || report == Report::answered || report == Report::constructed)
    return std::nullopt;
  return fault_from_report(channel_.reply(), Limits());
}

std::optional<Fault> UnconfinedSeat::request(Request::Step step, const Call* call) {
  std::optional<Fault> fault;
  if (!std::exchange(loaded_, true)) {
    fault = await(Phase::loading);
    if (!fault) fault = wrong_game_fault({.game = channel_.reply().text(0)}, game_);
  }
  if (fault) return fault;
  return requests_.make(step, call, channel_.reply(), [&](Request header, auto... messages) {
    header.countdown = countdown_of(clock_.allowance(phase_of(header)));
    channel_.send(header, messages...);
    return await(phase_of(header));
  });
}

std::optional<Fault> UnconfinedSeat::call(const Call& call, Message& answer) {
  Call room;
  std::optional<Fault> fault = request(Request::call, &program_.as_sent(call, room));
  answer = channel_.reply().message;
  return fault;
}

bool is_being_debugged() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("TracerPid:"))
      return text::trim(std::string_view(line).substr(line.find(':') + 1)) != "0";
  }
  return false;
}

std::vector<std::string> sanitizer_environment() {
  const fs::path compiler = find_compiler();
  utsname system{};
  uname(&system);
  const std::string name =
      is_clang(compiler) ? fmt::format("libclang_rt.asan-{}.so", static_cast<const char*>(system.machine))
                         : "libasan.so";
  const fs::path runtime =
      text::trim(run_to_end({compiler, {"-print-file-name=" + name}, {"PATH=/usr/bin:/bin"}}).output);
  if (!runtime.is_absolute())
    throw MachineError(fmt::format("{} has no {}; install its sanitizer libraries", compiler.string(), name));
  return {"LD_PRELOAD=" + runtime.string(), "PATH=/usr/bin:/bin",
          fmt::format("ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:exitcode={}",
                      sanitizer_status),
          fmt::format("UBSAN_OPTIONS=print_stacktrace=1:exitcode={}", sanitizer_status)};
}

}  // namespace arena
