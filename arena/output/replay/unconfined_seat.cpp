#include "output/replay/unconfined_seat.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include <fstream>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/words.hpp"
#include "players/bot.hpp"
#include "players/process/causes.hpp"

namespace arena {
namespace {

using protocol::Phase;
using protocol::Report;
using protocol::Request;

constexpr int sanitizer_status = 99;

// Returns in a new child; this process becomes the command.
void hand_this_process_to(const Invocation& command) {
  const pid_t referee = fork();
  if (referee < 0) fail_machine("cannot start the referee");
  if (referee == 0) {
    std::signal(SIGINT, SIG_IGN);  // Ctrl-C is for the debugger
    return;
  }
  dup2(command.input, STDIN_FILENO);
  std::vector<char*> variables;
  for (const std::string& variable : command.environment)
    variables.push_back(const_cast<char*>(variable.c_str()));
  variables.push_back(nullptr);
  execle(command.program.c_str(), command.program.c_str(), command.arguments[0].c_str(),
         command.arguments[1].c_str(), nullptr, variables.data());
  fail_machine("cannot start " + command.program.string());
}

}  // namespace

UnconfinedSeat::UnconfinedSeat(const fs::path& library, std::string game,
                               const std::vector<std::string>& environment)
    : game_(std::move(game)) {
  auto [near, far] = make_socket_pair(SOCK_STREAM);
  channel_ = std::move(near);
  Invocation host{
      installation::host(), {"direct", library.string()}, runtime_environment(), {}, far.get(), STDERR_FILENO,
      STDERR_FILENO};
  host.environment.insert(host.environment.end(), environment.begin(), environment.end());
  if (is_being_debugged()) {
    hand_this_process_to(host);
  } else {
    process_ = Child(host);
  }
}

void UnconfinedSeat::begin_game(const Message& opening, std::uint64_t seed) {
  opening_ = opening;
  seed_ = seed;
}

std::optional<Fault> UnconfinedSeat::await(Phase phase) {
  std::array<char, 4096> bytes{};
  ReplyDecoder::Status status{};
  while ((status = decoder_.take(reply_)) == ReplyDecoder::Status::incomplete) {
    const ssize_t count = ::read(channel_.get(), bytes.data(), bytes.size());
    check_interrupt();
    if (count > 0) decoder_.feed({bytes.data(), static_cast<std::size_t>(count)});
    if (count > 0 || (count < 0 && errno == EINTR)) continue;
    Fault fault{FaultKind::crash, "was ended in the debugger."};
    if (process_.pid() > 0) fault = fault_from_status(process_.wait());
    if (process_.wait() == W_EXITCODE(sanitizer_status, 0))
      fault = {FaultKind::crash, "was stopped by the sanitizer, whose report is above."};
    fault.call = describe_phase(phase);
    return fault;
  }
  if (status == ReplyDecoder::Status::garbage) return tampering_fault();
  const Report report = reply_.header.report;
  if (report == Report::loaded || report == Report::answered || report == Report::constructed)
    return std::nullopt;
  return fault_from_report(reply_, Limits());
}

std::optional<Fault> UnconfinedSeat::request(Request::Step step, const Call& call) {
  std::optional<Fault> fault;
  if (!std::exchange(loaded_, true)) {
    fault = await(Phase::loading);
    if (!fault) fault = wrong_game_fault({.game = reply_.text(0)}, game_);
  }
  for (bool again = true; again && !fault; again = reply_.header.report == Report::constructed) {
    std::string frame;
    encode_request({.seed = seed_, .steps = step | (opening_ ? Request::begin : 0U), .method = call.method},
                   opening_ ? &*opening_ : nullptr, &call.arguments, frame);
    opening_.reset();
    write_all(channel_.get(), frame);
    fault = await(step == Request::call ? Phase::call : Phase::destructor);
  }
  return fault;
}

std::optional<Fault> UnconfinedSeat::call(const Call& call, Message& answer) {
  std::optional<Fault> fault = request(Request::call, call);
  answer = reply_.message;
  return fault;
}

std::optional<Fault> UnconfinedSeat::end_game() { return request(Request::end, {}); }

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
  const bool is_clang = compiler_version(compiler).find("clang") != std::string::npos;
  const std::string name =
      is_clang ? fmt::format("libclang_rt.asan-{}.so", static_cast<const char*>(system.machine))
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
