if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(ARENA_WERROR "Treat warnings as errors" OFF)
option(ARENA_SANITIZE "Build the arena and its tests, but not the host or the bots, with ASan and UBSan" OFF)
option(ARENA_FUZZ "Build the libFuzzer target; needs clang and ARENA_SANITIZE" OFF)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports an overlap in std::string's own operator+ that cannot happen.
  add_compile_options(-Wno-restrict)
  # Later ones take any reference that a function returns to point into its temporary arguments.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)
  endif()
endif()
if(ARENA_WERROR)
  add_compile_options(-Werror)
endif()

add_library(arena_instrumented INTERFACE)
if(ARENA_SANITIZE)
  # The vptr check opens a pipe, and so cries wolf in the tests that run the arena out of descriptors.
  target_compile_options(arena_instrumented INTERFACE
    -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(arena_instrumented INTERFACE -fsanitize=address,undefined)
  # Up to GCC 13, the leak check may crash on a loaded library's thread-local data: google/sanitizers#1322.
  file(CONFIGURE OUTPUT sanitizer_options.cpp
    CONTENT [[extern "C" const char* __asan_default_options() { return "intercept_tls_get_addr=0"; }]])
  add_library(sanitizer_options OBJECT "${PROJECT_BINARY_DIR}/sanitizer_options.cpp")
  target_link_libraries(arena_instrumented INTERFACE $<TARGET_OBJECTS:sanitizer_options>)
endif()
if(ARENA_FUZZ)
  target_compile_options(arena_instrumented INTERFACE -fsanitize=fuzzer-no-link)
endif()

# The build folder is laid out as an installation is, so the arena finds its files in one way.
set(ARENA_PRIVATE_DIR libexec/arena)
set(ARENA_DATA_DIR share/arena)
