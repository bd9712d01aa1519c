// What honest programs do, none of which may be a fault.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <mutex>
#include <random>
#include <thread>
#include <vector>

#include "players/sandbox/bot/behaviours.hpp"

namespace misbehaving {
namespace {

void use_streams() {
  std::cout << "cout " << 1.5 << std::endl;
  std::cerr << "cerr\n";
  std::printf("printf %d\n", 3);
  expect(std::cout.good() && std::cerr.good() && std::fflush(stdout) == 0, "printing failed");
}

void use_unsynchronised_streams() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  use_streams();
}

void catch_an_exception() {
  try {
    expect(std::vector<int>().at(1) == 0, "unreachable");
  } catch (const std::out_of_range& error) {
    assert(error.what() != nullptr);
  }
}

void use_random_devices() {
  for (const char* source : {"default", "/dev/urandom"}) {
    std::random_device device(source);
    expect(std::array{device(), device()} != std::array{device(), device()}, "not random");
  }
}

void use_clocks() {
  const auto start = std::chrono::steady_clock::now();
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  usleep(1000);
  expect(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(2), "did not sleep");
  const std::time_t today = std::time(nullptr);
  expect(std::clock() > 0 && std::localtime(&today)->tm_year > 100, "a clock is wrong");
}

void use_a_large_table() {
  static std::array<char, 100 << 20> table;
  for (std::size_t i = 0; i < table.size(); i += 1 << 20) table[i] = 1;
  expect(table[99 << 20] == 1, "the table forgot");
}

void use_a_large_local_array() {
  std::array<volatile char, 4 << 20> local;
  local.front() = 1;
  expect(local.front() == 1, "the array forgot");
}

void use_locks() {
  static std::once_flag once;
  static std::mutex mutex;
  thread_local int calls = 0;
  const std::lock_guard lock(mutex);
  std::call_once(once, [] { ++calls; });
  expect(calls == 1 && std::thread::hardware_concurrency() < 100'000, "not once");
}

void handle_its_own_signal() {
  static volatile std::sig_atomic_t handled = 0;
  std::signal(SIGUSR1, [](int) { handled = 1; });
  std::raise(SIGUSR1);
  expect(handled == 1, "not handled");
}

// As the C library does around its own work.
void block_signals_for_a_moment() {
  sigset_t all;
  sigfillset(&all);
  sigset_t before = all;
  expect(sigprocmask(SIG_BLOCK, &all, &before) == 0 && sigprocmask(SIG_SETMASK, &before, nullptr) == 0,
         "refused");
  handle_its_own_signal();
  expect(std::ofstream("debug.log").is_open(), "no log");
}

void survive_a_refused_allocation() {
  void* block = std::malloc(std::size_t{1} << 30);
  const bool granted = block != nullptr;
  std::free(block);
  expect(!granted, "got a gibibyte");
}

void keep_a_debug_log() {
  const std::string folder = std::string(argument()) + ".logs/today";
  std::filesystem::create_directories(folder);
  std::ofstream stream(folder + "/log");
  expect(static_cast<bool>(stream << "debugging" << std::endl), "the stream failed");
  for (int never_closed = 0; never_closed < 100; ++never_closed) {
    std::FILE* log = std::fopen(argument(), "a");
    expect(log != nullptr && std::fprintf(log, "%d", never_closed) > 0, "a log did not open");
  }
  std::string pattern = "/tmp/logXXXXXX";
  for (std::FILE* log : {std::fopen(argument(), "w+"), std::tmpfile(), fdopen(mkstemp(pattern.data()), "a")})
    expect(std::fputs("x", log) >= 0 && std::fflush(log) == 0 && fsync(fileno(log)) == 0 &&
               std::fclose(log) == 0,
           "lost");
  expect(!std::fstream(folder + "/book").is_open(), "a missing file seems to be empty");
}

void flood() {
  const std::string line(9999, 'x');
  for (int i = 0; i < number() * 100; ++i) std::puts(line.c_str());
}

}  // namespace

Behaviours ordinary_behaviours() {
  return {{"nothing", [] {}},
          {"streams", use_streams},
          {"unsynchronised streams", use_unsynchronised_streams},
          {"caught exception", catch_an_exception},
          {"random devices", use_random_devices},
          {"clocks", use_clocks},
          {"large table", use_a_large_table},
          {"large local array", use_a_large_local_array},
          {"locks", use_locks},
          {"own signal", handle_its_own_signal},
          {"blocked signals", block_signals_for_a_moment},
          {"refused allocation", survive_a_refused_allocation},
          {"debug log", keep_a_debug_log},
          {"redirected output",
           [] { expect(std::freopen(argument(), "w", stdout) != nullptr, "not redirected"); }},
          {"closed output", [] { close(STDOUT_FILENO), close(STDERR_FILENO), std::puts("lost"); }},
          {"flood", flood},
          {"flood and abort", [] { flood(), std::puts("the very end"), std::abort(); }}};
}

}  // namespace misbehaving
