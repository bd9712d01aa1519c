// Found before libstdc++'s own in a build with run-time checks. It hands a failed check to the host, which
// puts it in plain words.
#pragma GCC system_header
#include_next <bits/c++config.h>

#ifndef ARENA_CHECKED_CONFIG
#define ARENA_CHECKED_CONFIG
extern "C" [[noreturn]] __attribute__((visibility("default"))) void arena_failed_assertion(
    const char* file, const char* function, const char* condition) noexcept;

#undef __glibcxx_assert
#define __glibcxx_assert(condition)                                           \
  do {                                                                        \
    if (!(condition)) arena_failed_assertion(__FILE__, __func__, #condition); \
  } while (false)
#endif
