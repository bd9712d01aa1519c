#include "host/watch.hpp"

#include <link.h>
#include <unwind.h>

#include <algorithm>
#include <cstdio>

#include "host/replies.hpp"

namespace arena::host {
namespace {

const char* watched_name = nullptr;
CallTrace trace_of_last_throw;
int throws_in_step = 0;

struct LibraryRange {
  std::uintptr_t base = 0, size = 0;
};

LibraryRange find_watched_library() {
  LibraryRange range;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* result) {
        if (std::strcmp(library->dlpi_name, watched_name) != 0) return 0;
        auto& found = *static_cast<LibraryRange*>(result);
        found.base = library->dlpi_addr;
        for (const auto& part : std::span(library->dlpi_phdr, library->dlpi_phnum))
          found.size = std::max<std::uintptr_t>(found.size, part.p_vaddr + part.p_memsz);
        return 1;
      },
      &range);
  return range;
}

}  // namespace

void watch_library(const char* name) { watched_name = name; }

void look_for_habits() {
  if (watched_name == nullptr) return;
  if (feof_unlocked(stdin) != 0 || ferror_unlocked(stdin) != 0) note_habit(protocol::reads_input);
}

void CallTrace::collect() {
  if (watched_name == nullptr) return;
  struct Walk {
    CallTrace& trace;
    LibraryRange library;
    int frames_left = 200;
  } walk{*this, find_watched_library()};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* given) {
        auto& [trace, library, frames_left] = *static_cast<Walk*>(given);
        int was_interrupted = 0;
        const std::uintptr_t next = _Unwind_GetIPInfo(frame, &was_interrupted);
        const std::uintptr_t offset = next - (was_interrupted != 0 ? 0 : 1) - library.base;
        if (offset < library.size && std::ranges::count(trace.calls(), static_cast<int>(offset)) == 0)
          trace.offsets_[trace.count_++] = static_cast<int>(offset);
        return --frames_left > 0 && trace.count_ < protocol::most_calls ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &walk);
}

// A bot that throws and catches all the time must not pay for a trace each time.
void trace_throw() {
  constexpr int most_traced = 16;
  trace_of_last_throw = {};
  if (throws_in_step == most_traced) return;
  ++throws_in_step;
  trace_of_last_throw.collect();
}

void forget_throws() { throws_in_step = 0; }

const CallTrace& last_throw() { return trace_of_last_throw; }

}  // namespace arena::host
