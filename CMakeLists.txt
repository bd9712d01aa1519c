cmake_minimum_required(VERSION 3.22)
project(arena VERSION 1.3.0 DESCRIPTION "A bot arena for teaching" LANGUAGES CXX)

add_subdirectory(sdk)

# A project that fetches this one wants the SDK alone, so it needs none of the arena's libraries.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

add_subdirectory(arena)
add_subdirectory(bots)
include(cmake/games.cmake)
include(cmake/install.cmake)

option(ARENA_TESTS "Build the tests and benchmarks" ON)
if(ARENA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
