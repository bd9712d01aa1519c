#include "players/process/causes.hpp"

#include <sched.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "support/golden.hpp"

namespace arena {
namespace {

using protocol::Crash;
using protocol::Phase;
using protocol::Report;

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
  test::Golden golden("signals");
  golden.add("a null pointer", crash_words(SIGSEGV, Crash::null_pointer));
  golden.add("a stack overflow", crash_words(SIGSEGV, Crash::stack_overflow));
  golden.add("SIGSEGV", crash_words(SIGSEGV));
  golden.add("SIGFPE", crash_words(SIGFPE));
  golden.add("SIGABRT", crash_words(SIGABRT));
  golden.add("SIGBUS", crash_words(SIGBUS));
  golden.add("no known signal", crash_words(-5));
}

TEST_CASE("a forbidden call is named by its aim") {
  test::Golden golden("forbidden-calls");
  const auto words = [](int call, int argument = 0) {
    return worded(Report::forbidden, {{call, argument}, {}});
  };
  golden.add("clone", words(SYS_clone));
  golden.add("clone, of a thread", words(SYS_clone, CLONE_THREAD));
  golden.add("socket", words(SYS_socket));
  golden.add("mount", words(SYS_mount));
  golden.add("no known call", words(999'999));
}

TEST_CASE("an exception gives what it has, at a bounded length") {
  test::Golden golden("exceptions");
  golden.add("with a type and a text", worded(Report::threw, {{}, {"Oops", "no plan"}}));
  golden.add("with neither", worded(Report::threw, {}));
  CHECK(worded(Report::threw, {{}, {std::string(9000, 't'), std::string(9000, 'w')}}).size() < 1300);
}

TEST_CASE("a bus error while loading means a cut-off library") {
  test::Golden golden("cut-off-library");
  golden.add("SIGBUS while loading", worded(Report::signalled, {{SIGBUS}, {}}, Phase::loading));
}

TEST_CASE("each report is a fault of its own kind") {
  const auto kind = [](Report report, int number, Phase phase = Phase::call) {
    return fault_from_report({{.report = report, .phase = phase}, {{number, 0}, {}}}, Limits()).kind;
  };
  for (const int signal : {SIGSEGV, SIGFPE, SIGABRT, SIGBUS, -5})
    CHECK(kind(Report::signalled, signal) == FaultKind::crash);
  for (const int call : {SYS_clone, SYS_socket, SYS_mount, 999'999})
    CHECK(kind(Report::forbidden, call) == FaultKind::forbidden);
  CHECK(kind(Report::threw, 0) == FaultKind::exception);
  CHECK(kind(Report::signalled, SIGBUS, Phase::loading) == FaultKind::load_error);
  CHECK(fault_from_status(W_EXITCODE(3, 0)).kind == FaultKind::exit);
  CHECK(timeout_fault(Phase::call, {}, false).kind == FaultKind::timeout);
}

TEST_CASE("a report that is no fault reads as tampering") {
  for (const Report report : {Report::confined, Report::not_confined, Report::loaded, Report::answered,
                              Report::constructed, Report::stopped}) {
    CHECK(worded(report, {}) == worded(tampering_fault()));
  }
}

TEST_CASE("a process that said nothing is judged by how it ended") {
  test::Golden golden("silent-ends");
  golden.add("status 3", worded(fault_from_status(W_EXITCODE(3, 0))));
  CHECK(fault_from_status(W_EXITCODE(0, SIGSYS)).kind == FaultKind::forbidden);
  golden.add("SIGKILL", worded(fault_from_status(W_EXITCODE(0, SIGKILL))));
}

TEST_CASE("a time-out names its limit and its place") {
  test::Golden golden("time-outs");
  golden.add("in a call", worded(timeout_fault(Phase::call, {}, false)));
  golden.add("while loading", timeout_fault(Phase::loading, {}, false).cause);
  golden.add("by the wall clock", timeout_fault(Phase::call, {}, true).cause);
  CHECK(timeout_fault(Phase::destructor, {}, false).call == "the destructor");
}

}  // namespace arena
