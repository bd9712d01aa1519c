#include "players/process/causes.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/sandbox/sandbox.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

using protocol::Crash;
using protocol::LoadProblem;
using protocol::Phase;
using protocol::Report;

std::string signal_in_words(int number, Crash crash) {
  if (crash == Crash::stack_overflow)
    return "stack overflow, from recursion that goes too deep or a huge local array";
  if (crash == Crash::null_pointer) return "segmentation fault, from using a null pointer";
  switch (number) {
    case SIGSEGV:
      return "segmentation fault, from using memory that is not its own, as with a bad index or pointer";
    case SIGBUS: return "bus error, from a bad pointer";
    case SIGFPE: return "arithmetic error, such as an integer division by zero";
    case SIGABRT: return "it aborted, as after a failed assert or damage to its heap";
    case SIGILL:
    case SIGTRAP:
      return "illegal instruction, as when a function ends without its return, or a null pointer is used";
    case SIGKILL:
      return crash == Crash::raised ? "it was killed at its own request"
                                    : "it was killed, by itself or by a system that is short of memory";
    default: return "it was ended by a signal";
  }
}

Fault crash_fault(int number, Crash crash) {
  const char* name = sigabbrev_np(number);
  return {
      .kind = FaultKind::crash,
      .cause = fmt::format("crashed: {} ({}).", signal_in_words(number, crash),
                           name != nullptr ? fmt::format("SIG{}", name) : fmt::format("signal {}", number)),
      .is_stack_overflow = crash == Crash::stack_overflow};
}

Fault exit_fault(int status) {
  return {FaultKind::exit,
          fmt::format("exited with status {} instead of returning. A bot must not call exit().", status)};
}

Fault exception_fault(const std::string& type, const std::string& what) {
  std::string cause = "threw an exception";
  if (!type.empty()) cause += " of type " + type.substr(0, 200);
  return {FaultKind::exception, cause + (what.empty() ? "." : ": " + what.substr(0, 1000))};
}

std::string load_problem_in_words(const HostReply& reply) {
  const std::string detail = reply.text(0).substr(0, 1000);
  switch (static_cast<LoadProblem>(reply.number(0))) {
    case LoadProblem::not_a_library:
      return fmt::format("it is not a library for this machine ({}). Make one with `arena build`.", detail);
    case LoadProblem::no_bot: return "it has no ARENA_BOT. Write ARENA_BOT(YourClass) after the class.";
    case LoadProblem::other_abi:
      return fmt::format(
          "it was built for ABI version {}, but this arena has version {}. Rebuild it with this SDK.",
          reply.number(1), ARENA_ABI_VERSION);
    case LoadProblem::undefined_symbol:
      return fmt::format(
          "undefined symbol {}. It is declared and used, but defined in none of the bot's files.", detail);
    case LoadProblem::missing_library:
      return fmt::format("it needs {}, which is not among the system's runtime libraries.", detail);
    default: return detail + '.';
  }
}

Fault load_fault(const HostReply& reply) {
  Fault fault{FaultKind::load_error, "did not load: " + load_problem_in_words(reply)};
  fault.lacks_a_definition = static_cast<LoadProblem>(reply.number(0)) == LoadProblem::undefined_symbol;
  return fault;
}

std::string words_for(TimeLimit broken, const Limits& limits) {
  const auto written = [](std::optional<Duration> time) {
    return text::format_duration(time.value_or(Duration{}));
  };
  if (broken == TimeLimit::setup) return "the set-up limit is " + written(limits.setup);
  if (broken == TimeLimit::destructor)
    return "the limit for a destructor is " + written(destructor_limit(limits));
  if (broken == TimeLimit::game) {
    return "the limit for all its moves in a game is " + written(limits.game) +
           (limits.increment > Duration{} ? ", and " + written(limits.increment) + " more after each" : "");
  }
  const Duration move = limits.move_limit().value_or(Duration{});
  std::string words = "the move limit is " + written(move);
  if (broken == TimeLimit::late_move)
    return words + ", and even a late move may take only " + written(late_move_factor * move);
  return limits.late_moves == 0
             ? words
             : words + ", and only " + text::counted(limits.late_moves, "move") + " of a game may be late";
}

Fault memory_fault(const Limits& limits) {
  return {FaultKind::memory,
          fmt::format("ran out of memory: the limit is {}.", text::format_size(limits.memory))};
}

Fault described_fault(const HostReply& reply, const Limits& limits) {
  const std::optional<FaultKind> kind = fault_kind_named(reply.text(0));
  if (!kind || kind == FaultKind::timeout) return tampering_fault();
  if (kind == FaultKind::memory) return memory_fault(limits);
  return {.kind = *kind,
          .cause = reply.text(1).substr(0, 1000),
          .is_stack_overflow = static_cast<Crash>(reply.number(0)) == Crash::stack_overflow};
}

Fault fault_for(const HostReply& reply, const Limits& limits) {
  switch (reply.header.report) {
    case Report::not_loaded: return load_fault(reply);
    case Report::oversized: return {FaultKind::illegal_move, "gave an answer far longer than any legal one."};
    case Report::threw: return exception_fault(reply.text(0), reply.text(1));
    case Report::out_of_memory: return memory_fault(limits);
    case Report::described: return described_fault(reply, limits);
    case Report::signalled:
      // The loader touches what a cut-off file only claims to hold.
      if (reply.header.phase == Phase::loading && reply.number(0) == SIGBUS) {
        return {FaultKind::load_error,
                "did not load: it is not a library, or only part of one. Build or copy it again."};
      }
      return crash_fault(reply.number(0), static_cast<Crash>(reply.number(1)));
    case Report::forbidden:
      return {FaultKind::forbidden, fmt::format("tried to {}, which is forbidden.",
                                                describe_system_call(reply.number(0), reply.number(1)))};
    case Report::exited: return exit_fault(reply.number(0));
    default: return tampering_fault();
  }
}

}  // namespace

Fault fault_from_report(const HostReply& reply, const Limits& limits) {
  Fault fault = fault_for(reply, limits);
  if (fault.kind != FaultKind::load_error) fault.call = describe_phase(reply.header.phase);
  return fault;
}

std::vector<int> calls_in(const HostReply& reply) {
  const std::vector<int>& numbers = reply.message.numbers;
  const std::span calls = std::span(numbers).subspan(std::min(numbers.size(), protocol::first_call_place));
  return {calls.begin(), calls.begin() + static_cast<int>(std::min(calls.size(), protocol::most_calls))};
}

std::vector<SourceLine> lines_in(const HostReply& reply) {
  constexpr std::size_t most = 4;
  const std::string all = reply.text(protocol::place_of_lines).substr(0, 1000);
  const std::vector<std::string_view> lines = text::lines(all);
  std::vector<SourceLine> found;
  for (std::size_t line = 0; line + 1 < lines.size() && found.size() < most; line += 2) {
    if (std::ranges::count(found, lines[line], &SourceLine::place) == 0)
      found.push_back({std::string(lines[line]), std::string(lines[line + 1])});
  }
  return found;
}

std::vector<std::string> describe_habits(std::uint32_t habits, const std::string& missed_file) {
  const std::array<std::pair<protocol::Habit, std::string>, 5> sentences{
      {{protocol::reads_input,
        "It tried to read input, as with std::cin or input(), but a bot has no input: its methods are given "
        "all that it needs."},
       {protocol::opens_files, "It looked for " + text::in_quotes(text::printable(missed_file)) +
                                   ", which is not among its files. " +
                                   (is_document(missed_file) || is_project_text(missed_file)
                                        ? "Files with such a name are left out of a bot, so rename it."
                                        : "To bring a file, put it in a folder with the source, and name "
                                          "that folder as the bot, or hand in both.")},
       {protocol::reads_the_time,
        "It calls time(). Chance that is seeded from the clock, as by srand(time(0)), cannot be replayed: "
        "use arena::rng(), or rand() with no srand."},
       {protocol::uses_random_device,
        "It takes chance from std::random_device, which cannot be replayed: use arena::rng()."},
       {protocol::seeds_from_the_clock,
        "It seeds its chance from the clock, which cannot be replayed: use `random` with no seed."}}};
  std::vector<std::string> described;
  for (const auto& [habit, sentence] : sentences) {
    if ((habits & habit) != 0) described.emplace_back(sentence);
  }
  return described;
}

Fault fault_from_status(int status) {
  if (WIFEXITED(status)) return exit_fault(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGSYS) return {FaultKind::forbidden, "made a system call that is forbidden."};
  return crash_fault(WTERMSIG(status), Crash::plain);
}

Fault timeout_fault(Phase phase, const Limits& limits, bool by_wall_limit, TimeLimit broken) {
  const std::string limit = phase == Phase::loading
                                ? "the start-up limit is " + text::format_duration(limits.startup)
                                : words_for(broken, limits);
  return {FaultKind::timeout,
          fmt::format("ran out of time: {}{}.", limit,
                      by_wall_limit ? ", and it had not answered even by the wall limit" : ""),
          describe_phase(phase)};
}

Fault tampering_fault() {
  return {FaultKind::forbidden,
          "wrote to, read from or closed its channel to the arena, which is forbidden."};
}

std::string describe_phase(Phase phase) {
  switch (phase) {
    case Phase::loading: return "loading, which runs the constructors of global variables";
    case Phase::constructor: return "the constructor";
    case Phase::destructor: return "the destructor";
    default: return {};
  }
}

}  // namespace arena
