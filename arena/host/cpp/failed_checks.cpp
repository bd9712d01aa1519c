// Where a bot that was built with run-time checks goes when one fails. Most of these stand in for the
// sanitizer's own library, which needs more than the sandbox allows. GCC and clang share their layouts.
#include <array>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <string_view>
#include <utility>

#include "host/host.hpp"

namespace {

struct Location {
  const char* file;
  std::uint32_t line, column;
};

struct Type {
  std::uint16_t kind;
  std::uint16_t info;  // for an integer, twice the logarithm of its width, and one more if it is signed

  const char* name() const { return reinterpret_cast<const char*>(this + 1); }  // with its quotes

  // One that is wider than a word comes by its address.
  std::array<char, 24> show(std::uintptr_t value) const {
    constexpr unsigned word = CHAR_BIT * sizeof value;
    std::array<char, 24> digits{"a huge number"};
    const unsigned width = 1U << (info >> 1U);
    if (width > word) return digits;
    const long extended = static_cast<long>(value << (word - width)) >> (word - width);
    std::snprintf(digits.data(), digits.size(), (info & 1U) != 0 ? "%ld" : "%lu",
                  (info & 1U) != 0 ? static_cast<std::uintptr_t>(extended) : value);
    return digits;
  }
};

struct Check {
  Location location;
  const Type* first;
  const Type* second;  // of an index or a shift
};

// The heap may be damaged.
template <class... Values>
[[noreturn]] void fail_check(const char* format, Values... values) {
  std::array<char, 400> cause{};
  std::snprintf(cause.data(), cause.size(), format, values...);
  arena::host::crash_with(cause.data());
}

[[noreturn]] void overflow(const Check& check, std::uintptr_t left, char sign, std::uintptr_t right) {
  fail_check("had a signed integer overflow: %s %c %s does not fit in the type %.40s.",
             check.first->show(left).data(), sign, check.first->show(right).data(), check.first->name());
}

const char* container_in(std::string_view header) {
  for (const auto& [ending, name] : {std::pair("vector.h", "vector"),
                                     {"string.h", "string"},
                                     {"string_view", "string"},
                                     {"array", "array"},
                                     {"deque.h", "deque"},
                                     {"queue.h", "queue"},
                                     {"stack.h", "stack"},
                                     {"optional", "optional"}}) {
    if (header.ends_with(ending)) return name;
  }
  return "container";
}

}  // namespace

// For the standard library's checks, by way of players/runtimes/cpp/checked/.
extern "C" void arena_failed_assertion(const char* header, const char* function, const char* condition) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(condition, "empty()") || has(condition, "engaged"))
    fail_check("asked for an element of an empty %s.", container_in(header));
  if (has(function, "operator[]")) fail_check("used an index that is outside the %s.", container_in(header));
  if (has(header, "_ptr")) arena::host::crash_with("used a null pointer.");
  fail_check("used the standard library's %s wrongly: it needs %s.", function, condition);
}

// NOLINTBEGIN(*-reserved-identifier, readability-identifier-naming)
extern "C" {

using Value = std::uintptr_t;

void __ubsan_handle_add_overflow_abort(const Check& check, Value a, Value b) { overflow(check, a, '+', b); }
void __ubsan_handle_sub_overflow_abort(const Check& check, Value a, Value b) { overflow(check, a, '-', b); }
void __ubsan_handle_mul_overflow_abort(const Check& check, Value a, Value b) { overflow(check, a, '*', b); }
void __ubsan_handle_negate_overflow_abort(const Check& check, Value a) { overflow(check, 0, '-', a); }

void __ubsan_handle_divrem_overflow_abort(const Check& check, Value a, Value b) {
  if (b == 0) arena::host::crash_with("divided by zero.");
  overflow(check, a, '/', b);
}

void __ubsan_handle_shift_out_of_bounds_abort(const Check& check, Value /*a*/, Value bits) {
  fail_check("shifted the type %.40s by %s bits, which is out of range for it.", check.first->name(),
             check.second->show(bits).data());
}

void __ubsan_handle_out_of_bounds_abort(const Check& check, Value index) {
  fail_check("used the index %s, which is outside an array of the type %.200s.",
             check.second->show(index).data(), check.first->name());
}

void __ubsan_handle_type_mismatch_v1_abort() { arena::host::crash_with("used a null pointer."); }

void __ubsan_handle_missing_return() {
  arena::host::crash_with("reached the end of a function that must return a value, without a return.");
}
}
// NOLINTEND(*-reserved-identifier, readability-identifier-naming)
