// The ways in which programs die.
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <vector>

#include "players/sandbox/bot/behaviours.hpp"

namespace misbehaving {
namespace {

// Addresses and divisors come from the orders, so that no compiler can see the mistake coming.
void write_to_address() {
  *reinterpret_cast<volatile int*>(std::stoull(argument())) = 1;  // NOLINT(performance-no-int-to-ptr)
}

int recurse(int depth) {
  std::array<volatile char, 1024> frame{};
  return depth == 100'000 ? 0 : recurse(depth + 1) + frame[0];
}

void overflow_with_one_array() {
  std::array<volatile char, 32 << 20> local;
  local.front() = 1;
}

void hoard() {
  std::vector<std::vector<char>> blocks(64);
  for (std::vector<char>& block : blocks) block.reserve(16 << 20);
}

void use_what_malloc_refused() {
  auto* block = static_cast<char*>(std::malloc(std::size_t{1} << 30));
  *static_cast<volatile char*>(block) = 1;
  std::free(block);
}

void throw_through_noexcept() noexcept { expect(false, "no way out"); }  // NOLINT(bugprone-exception-escape)

void print_and_crash() {
  std::printf("one, ");
  std::cerr << "two, ";
  std::cout << "three";
  write_to_address();
}

void print_unsynchronised_and_crash() {
  std::ios::sync_with_stdio(false);
  std::cout << "still in the buffer";
  write_to_address();
}

}  // namespace

Behaviours fatal_behaviours() {
  return {{"bad pointer", write_to_address},
          {"recursion", [] { recurse(0); }},
          {"huge local array", overflow_with_one_array},
          {"assert", [] { assert(number() == 42); }},
          {"raise", [] { std::raise(number()); }},
          {"hoard", hoard},
          {"unchecked malloc", use_what_malloc_refused},
          {"throw", [] { throw std::logic_error(argument()); }},
          {"throw a number", [] { throw number(); }},
          {"throw through noexcept", throw_through_noexcept},
          {"exit", [] { std::printf("goodbye"), std::exit(number()); }},
          {"_exit", [] { std::printf("goodbye"), _exit(number()); }},
          {"raw exit", [] { syscall(SYS_exit_group, number()); }},
          {"divide", [] { std::printf("%d", 100 / number()), std::raise(SIGFPE); }},  // ARM divides by zero
          {"print and crash", print_and_crash},
          {"print unsynchronised and crash", print_unsynchronised_and_crash}};
}

}  // namespace misbehaving
