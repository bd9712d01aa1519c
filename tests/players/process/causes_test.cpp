#include "players/process/causes.hpp"

#include <sched.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "support/messages.hpp"

namespace arena {
namespace {

using protocol::Crash;
using protocol::Phase;
using protocol::Report;
using test::Has;

// The kind and the cause, as one text.
std::string worded(const Fault& fault) { return std::string(name_of(fault.kind)) + ": " + fault.cause; }

std::string worded(Report report, const Message& message, Phase phase = Phase::call) {
  return worded(fault_from_report({{.report = report, .phase = phase}, message}, Limits()));
}

std::string crash_words(int signal, Crash crash = Crash::plain) {
  return worded(Report::signalled, {{signal, static_cast<int>(crash)}, {}});
}

}  // namespace

TEST_CASE("a signal is named in plain words") {
  CHECK(crash_words(SIGSEGV, Crash::null_pointer) ==
        "crash: crashed: segmentation fault, from using a null pointer (SIGSEGV).");
  CHECK(crash_words(SIGSEGV, Crash::stack_overflow) == Has{"stack overflow"});
  CHECK(crash_words(SIGSEGV) == Has{"bad index or pointer"});
  CHECK(crash_words(SIGFPE) == Has{"division by zero (SIGFPE)"});
  CHECK(crash_words(SIGABRT) == Has{"failed assert"});
  CHECK(crash_words(SIGBUS) == Has{"crash: crashed: bus error"});
  CHECK(crash_words(-5) == Has{"(signal -5)"});
}

TEST_CASE("a forbidden call is named by its aim") {
  const auto words = [](int call, int argument = 0) {
    return worded(Report::forbidden, {{call, argument}, {}});
  };
  CHECK(words(SYS_clone) == "forbidden: tried to start a process (clone), which is forbidden.");
  CHECK(words(SYS_clone, CLONE_THREAD) == Has{"start a thread"});
  CHECK(words(SYS_socket) == Has{"open a network socket"});
  CHECK(words(SYS_mount) == Has{"a system call that bots may not (mount)"});
  CHECK(words(999'999) == Has{"(number 999999)"});
}

TEST_CASE("an exception gives what it has, at a bounded length") {
  CHECK(worded(Report::threw, {{}, {"Oops", "no plan"}}) ==
        "exception: threw an exception of type Oops: no plan");
  CHECK(worded(Report::threw, {}) == "exception: threw an exception.");
  CHECK(worded(Report::threw, {{}, {std::string(9000, 't'), std::string(9000, 'w')}}).size() < 1300);
}

TEST_CASE("a bus error while loading means a cut-off library") {
  CHECK(worded(Report::signalled, {{SIGBUS}, {}}, Phase::loading) ==
        Has{"load_error: did not load: it is not a library"});
}

TEST_CASE("a report that is no fault reads as tampering") {
  for (const Report report : {Report::confined, Report::not_confined, Report::loaded, Report::answered,
                              Report::constructed, Report::stopped}) {
    CHECK(worded(report, {}) == worded(tampering_fault()));
  }
}

TEST_CASE("a process that said nothing is judged by how it ended") {
  CHECK(worded(fault_from_status(W_EXITCODE(3, 0))) == Has{"exit: exited with status 3"});
  CHECK(fault_from_status(W_EXITCODE(0, SIGSYS)).kind == FaultKind::forbidden);
  CHECK(worded(fault_from_status(W_EXITCODE(0, SIGKILL))) == Has{"crash: crashed: it was killed"});
}

TEST_CASE("a time-out names its limit and its place") {
  CHECK(worded(timeout_fault(Phase::call, {}, false)) ==
        "timeout: ran out of time: the move limit is 100ms.");
  CHECK(timeout_fault(Phase::loading, {}, false).cause == Has{"start-up limit is 2s"});
  CHECK(timeout_fault(Phase::call, {}, true).cause == Has{"wall limit"});
  CHECK(timeout_fault(Phase::destructor, {}, false).call == "the destructor");
}

}  // namespace arena
