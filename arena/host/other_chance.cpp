// A bot's calls of these land here first. Each can make its games differ without the SDK's generator.
#include <dlfcn.h>
#include <sys/random.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

#include "host/own_clock.hpp"

namespace {

template <auto StandIn, class... Arguments>
auto noted(const char* name, Arguments... arguments) {
  static const auto real = reinterpret_cast<decltype(StandIn)>(dlsym(RTLD_NEXT, name));
  arena::host::note_variation();
  return real(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
int rand() noexcept { return noted<&rand>("rand"); }
long random() noexcept { return noted<&random>("random"); }
clock_t clock() noexcept { return noted<&clock>("clock"); }
int getentropy(void* bytes, size_t size) { return noted<&getentropy>("getentropy", bytes, size); }
ssize_t getrandom(void* bytes, size_t size, unsigned flags) {
  return noted<&getrandom>("getrandom", bytes, size, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
