// A C++ bot's calls of these land here first, rather than in the system's libraries.
#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <ctime>
#include <random>

#include "host/own_files.hpp"
#include "host/replies.hpp"
#include "host/watch.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void abi::__cxa_throw(void* exception, std::type_info* type, void (*destroy)(void*)) {
  static const auto real_throw = reinterpret_cast<decltype(&__cxa_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
  arena::host::trace_throw();
  real_throw(exception, type, destroy);
  __builtin_unreachable();
}

extern "C" time_t time(time_t* result) noexcept {
  arena::host::note_habit(arena::protocol::reads_the_time);
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  if (result != nullptr) *result = now.tv_sec;
  return now.tv_sec;
}

// File streams come this way too, but the C library's own reading of files does not.
extern "C" FILE* fopen64(const char* path, const char* mode) {
  static const auto real_open = reinterpret_cast<decltype(&fopen64)>(dlsym(RTLD_NEXT, "fopen64"));
  FILE* file = real_open(path, mode);
  if (file == nullptr && path != nullptr) arena::host::note_missed_file(path);
  return file;
}

extern "C" FILE* fopen(const char* path, const char* mode) { return fopen64(path, mode); }

extern "C" FILE* freopen(const char* path, const char* mode, FILE* stream) {
  FILE* file = freopen64(path, mode, stream);
  if (file == nullptr && path != nullptr) arena::host::note_missed_file(path);
  return file;
}

// As for std::filesystem::exists.
extern "C" int stat(const char* path, struct stat* status) noexcept {
  const int result = fstatat(AT_FDCWD, path, status, 0);
  if (result != 0 && errno == ENOENT && std::strchr(path, '.') != nullptr)
    arena::host::note_missed_file(path);
  return result;
}

#if defined(__GLIBCXX__)
// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
std::random_device::result_type std::random_device::_M_getval() {
  arena::host::note_habit(arena::protocol::uses_random_device);
  result_type value = 0;
  return getentropy(&value, sizeof value) == 0 ? value : 0;
}
#endif
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
