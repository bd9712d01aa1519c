#include <cxxabi.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>
#include <typeinfo>

#include "host/discarded_files.hpp"
#include "host/host.hpp"
#include "host/replies.hpp"
#include "host/watch.hpp"

namespace arena::host {
namespace {

using protocol::Crash;
using protocol::Report;

bool speaks_last_words = false;
std::uintptr_t stack_top = 0;
std::string_view (*find_lines)() = nullptr;

// The report goes before the output: flushing in a broken process may itself crash or hang. So may tracing.
[[noreturn]] void die(Report report, std::initializer_list<int> numbers,
                      std::initializer_list<std::string_view> texts = {}) {
  static volatile enum { alive, tracing, reported } state = alive;
  static std::jmp_buf after_tracing;
  static CallTrace trace;
  static std::string_view lines;
  if (state == tracing) std::longjmp(after_tracing, 1);
  if (state == alive) {
    state = tracing;
    look_for_habits();
    if (setjmp(after_tracing) == 0) {
      trace.collect();
      if (find_lines != nullptr) lines = find_lines();
    }
    state = reported;
    send_reply(protocol::reply_descriptor, report, numbers, texts, trace.calls(), lines);
    flush_output();
  }
  leave(1);
}

struct Registers {
  std::uintptr_t stack_pointer = 0;
  CallArguments arguments{};  // of a system call
  void* result = nullptr;     // where its result goes
};

Registers registers_of([[maybe_unused]] ucontext_t& context) {
#if defined(__x86_64__)
  auto& all = context.uc_mcontext.gregs;
  const auto value = [&](int name) { return static_cast<std::uintptr_t>(all[name]); };
  return {value(REG_RSP), {value(REG_RDI), value(REG_RSI), value(REG_RDX)}, &all[REG_RAX]};
#elif defined(__aarch64__)
  auto& all = context.uc_mcontext.regs;
  return {context.uc_mcontext.sp, {all[0], all[1], all[2]}, &all[0]};
#else
  return {stack_top};
#endif
}

// A call through a bad pointer leaves no frame to unwind from, so the trace starts at its caller.
void step_back_from_bad_call([[maybe_unused]] ucontext_t& context, [[maybe_unused]] std::uintptr_t address) {
#if defined(__x86_64__)
  auto& all = context.uc_mcontext.gregs;
  if (static_cast<std::uintptr_t>(all[REG_RIP]) != address) return;
  all[REG_RIP] = *reinterpret_cast<greg_t*>(all[REG_RSP]) - 1;  // NOLINT(performance-no-int-to-ptr)
  all[REG_RSP] += sizeof(greg_t);
#elif defined(__aarch64__)
  if (context.uc_mcontext.pc == address) context.uc_mcontext.pc = context.uc_mcontext.regs[30] - 1;
#endif
}

// Nothing is blocked. But the caller will restore the mask that it is given, so that must be the true one.
long pretend_to_block(const CallArguments& arguments, const sigset_t& mask) {
  constexpr std::size_t kernels_size = 8;
  auto* earlier = reinterpret_cast<void*>(arguments[2]);  // NOLINT(performance-no-int-to-ptr)
  std::memcpy(earlier, &mask, kernels_size);
  return 0;
}

void on_refused_call(int call, const Registers& registers, const sigset_t& mask) {
  const std::optional<long> answer = call == SYS_rt_sigprocmask ? pretend_to_block(registers.arguments, mask)
                                                                : answer_file_call(call, registers.arguments);
  if (answer && registers.result != nullptr) {
    std::memcpy(registers.result, &*answer, sizeof *answer);
    return;
  }
  const auto first_argument = static_cast<int>(registers.arguments[0]);
  if ((call == SYS_kill || call == SYS_tkill || call == SYS_tgkill) && first_argument == getpid()) {
    const auto signal = static_cast<int>(registers.arguments[call == SYS_tgkill ? 2 : 1]);
    if (signal == SIGKILL) die(Report::signalled, {SIGKILL, static_cast<int>(Crash::raised)});
    if (signal >= SIGSTOP && signal <= SIGTTOU) {
      for (;;) pause();
    }
  }
  die(Report::forbidden, {call, first_argument});
}

Crash classify_bad_access(std::uintptr_t address, std::uintptr_t stack_pointer) {
  constexpr std::uintptr_t near = 64 << 10;
  // All of the stack above its pointer is usable, unless the pointer has run off its end.
  if (address + near >= stack_pointer && address < stack_top) return Crash::stack_overflow;
  return address < near ? Crash::null_pointer : Crash::plain;
}

void on_signal(int number, siginfo_t* info, void* context) {
  const bool allocation_failed = errno == ENOMEM;
  const Registers registers = registers_of(*static_cast<ucontext_t*>(context));
  const bool was_sent = info->si_code <= 0;
  if (was_sent && info->si_pid != getpid()) {
    if (number == protocol::last_words_signal) die(Report::stopped, {});
    // A scheduler that ends a job signals all of its processes. That is for the arena, and no bot's fault.
    if (number == SIGTERM || number == SIGINT || number == SIGHUP) return;
  }
  if (number == SIGSYS && !was_sent) {
    // The C library's way to start on a new stack cannot be unwound either.
    if (info->si_syscall == SYS_clone && registers.arguments[1] != 0)
      step_back_from_bad_call(*static_cast<ucontext_t*>(context),
                              reinterpret_cast<std::uintptr_t>(info->si_call_addr));
    return on_refused_call(info->si_syscall, registers, static_cast<ucontext_t*>(context)->uc_sigmask);
  }

  Crash crash = was_sent ? Crash::raised : Crash::plain;
  if (number == SIGSEGV && !was_sent && info->si_code != SI_KERNEL) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    crash = classify_bad_access(address, registers.stack_pointer);
    step_back_from_bad_call(*static_cast<ucontext_t*>(context), address);
  }
  // The null that malloc gave at the limit was used, or asserted against.
  if (allocation_failed && (number == SIGSEGV || number == SIGABRT) && crash != Crash::stack_overflow) {
    die(Report::out_of_memory, {});
  }
  die(Report::signalled, {number, static_cast<int>(crash)});
}

// For exceptions that the SDK cannot catch: those from a static constructor, a destructor or a noexcept
// function.
[[noreturn]] void on_terminate() {
  const std::type_info* type = abi::__cxa_current_exception_type();
  if (type == nullptr) std::abort();
  try {
    throw;
  } catch (const std::bad_alloc&) {
    die(Report::out_of_memory, {});
  } catch (const std::exception& error) {
    die(Report::threw, {}, {demangled(type->name()), error.what()});
  } catch (...) {
    die(Report::threw, {}, {demangled(type->name()), ""});
  }
}

[[noreturn]] void on_bot_exit(int status) {
  if (speaks_last_words) die(Report::exited, {status & 0xFF});
  leave(status);
}

}  // namespace

void prepare_last_words() {
  speaks_last_words = true;
  stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));

  // One buffer for both streams keeps their order, and makes printing cheap on the bot's clock.
  static std::array<char, 16384> output_buffer;
  std::setvbuf(stdout, output_buffer.data(), _IOFBF, output_buffer.size());
  stderr = stdout;

  static std::array<char, 128 << 10> signal_stack;
  const stack_t stack{signal_stack.data(), 0, signal_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS, SIGALRM, SIGTERM,
                           SIGINT, SIGHUP, protocol::last_words_signal}) {
    sigaction(number, &action, nullptr);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::set_terminate(on_terminate);
  on_exit([](int status, void*) { on_bot_exit(status); }, nullptr);
}

void find_lines_with(std::string_view (*lines_in_progress)()) { find_lines = lines_in_progress; }

void crash_with(const char* cause) { die(Report::described, {}, {"crash", cause}); }

void flush_output() {
  // The streams have buffers of their own after sync_with_stdio(false).
  for (std::ostream* stream : {&std::cout, &std::clog}) {
    if (std::streambuf* buffer = stream->rdbuf()) buffer->pubsync();
  }
  std::fflush(stdout);
}

std::string demangled(const char* name) {
  char* readable = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
  std::string result = readable != nullptr ? readable : name;
  std::free(readable);
  return result;
}

}  // namespace arena::host

// A bot's calls of these land here rather than in the C library, so its buffered output is not lost.
extern "C" {
void _exit(int status) { arena::host::on_bot_exit(status); }
void _Exit(int status) noexcept { arena::host::on_bot_exit(status); }
}
