// What the host sees of a C++ bot from within its process, to make the messages about it better. No verdict
// rests on it.
#pragma once

#include "host/protocol.hpp"

namespace arena::host {

// Comes before the library is loaded under this name. Until then, the rest finds nothing.
void watch_library(const char* name);

// Notes the habits that the last of the bot's code to run has left signs of.
void look_for_habits();

// The calls in progress within the bot's library. It allocates nothing, and keeps what it has found if a
// damaged stack cuts it short.
class CallTrace {
 public:
  void collect();
  std::span<const int> calls() const { return std::span(offsets_).first(count_); }

 private:
  std::array<int, protocol::most_calls> offsets_{};
  std::size_t count_ = 0;
};

// The SDK reports an exception only once its stack has been unwound, so the trace is taken when it is thrown.
void trace_throw();
void forget_throws();
const CallTrace& last_throw();

}  // namespace arena::host
