# What every module may use.
add_library(arena_common INTERFACE)
target_include_directories(arena_common INTERFACE "${PROJECT_SOURCE_DIR}/arena")
target_link_libraries(arena_common
  INTERFACE arena_instrumented arena::sdk fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# Ccache could not cache a build with precompiled headers.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()
# They also make GCC 12's optimiser see faults in std::string that are not there, so a strict build's modules
# go without them.
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS AND NOT ARENA_WERROR AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(arena_common INTERFACE -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
endif()

# The tests' own code need not be fast, and so compiles in half the time.
add_library(arena_test_options INTERFACE)
target_compile_options(arena_test_options INTERFACE $<$<CONFIG:Release>:-Og>)

# A precompiled header suits one level of optimisation, so the tests have their own. Only theirs has nlohmann-json:
# it costs a file that does not use it as much as it saves one that does.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(headers arena_headers arena_test_headers)
  add_library(${headers} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
  target_link_libraries(${headers} PRIVATE arena_common)
  target_precompile_headers(${headers} PRIVATE <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <fstream>
    <functional> <map> <memory> <mutex> <numeric> <optional> <set> <span> <sstream> <string> <vector> <fmt/core.h>)
endforeach()
target_link_libraries(arena_test_headers PRIVATE arena_test_options)
target_precompile_headers(arena_test_headers PRIVATE <nlohmann/json.hpp>)

# arena_module(FOLDER library...)
# Declares the library arena_FOLDER, which links the modules declared before it and the given libraries.
function(arena_module folder)
  string(REPLACE "/" "_" name "arena_${folder}")
  add_library(${name} STATIC)
  target_link_libraries(${name} PUBLIC ${previous_module} arena_common PRIVATE ${ARGN})
  if(NOT ARENA_WERROR)
    target_precompile_headers(${name} REUSE_FROM arena_headers)
  endif()
  set(previous_module ${name} PARENT_SCOPE)
endfunction()

# arena_assign_sources(EXCEPT file...)
# Gives each source beneath the current folder to the nearest module around it.
function(arena_assign_sources)
  cmake_parse_arguments(PARSE_ARGV 0 sources "" "" EXCEPT)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM sources ${sources_EXCEPT})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    while(folder)
      string(REPLACE "/" "_" name "arena_${folder}")
      if(TARGET ${name})
        target_sources(${name} PRIVATE ${source})
        break()
      endif()
      cmake_path(GET folder PARENT_PATH folder)
    endwhile()
  endforeach()
endfunction()

# arena_suite(FOLDER target...)
# Makes the sources in tests/FOLDER the doctest program test_FOLDER, linked to the given targets.
function(arena_suite folder)
  string(REPLACE "/" "_" name "test_${folder}")
  add_executable(${name})
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  target_precompile_headers(${name} REUSE_FROM arena_test_headers)
  arena_suite_sources(${name} "${folder}/*.cpp")
endfunction()

# arena_suite_sources(TARGET PATTERN)
# Adds sources of tests/ to a suite. Each FOLDER/NAME_test.cpp is a test of its own to ctest, FOLDER/NAME, so that
# a long suite keeps every core busy.
function(arena_suite_sources target pattern)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/tests/${pattern}")
  target_sources(${target} PRIVATE ${sources})
  foreach(source IN LISTS sources)
    if(source MATCHES "^(.*)_test\\.cpp$")
      set(test ${CMAKE_MATCH_1})
      add_test(NAME ${test} COMMAND ${target} "--source-file=*/tests/${source}")
      set_tests_properties(${test} PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "test cases: +0 ")
    endif()
  endforeach()
endfunction()

# arena_stage(SOURCE_FOLDER BUILD_FOLDER [ENDING])
# Copies a folder of the project into the build folder, where the arena looks for it.
function(arena_stage from to)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/${from}" "${PROJECT_SOURCE_DIR}/${from}/*${ARGN}")
  foreach(name IN LISTS names)
    configure_file("${PROJECT_SOURCE_DIR}/${from}/${name}" "${PROJECT_BINARY_DIR}/${to}/${name}" COPYONLY)
  endforeach()
endfunction()

# arena_embed(TARGET HEADER NAMESPACE PATTERN...)
# Defines html(), css() and js(), which the header declares. Each gives all the files of its kind as one text.
function(arena_embed target header namespace)
  set(source "#include \"${header}\"\n")
  foreach(kind html css js)
    string(APPEND source "std::string ${namespace}::${kind}() {\n  std::string all;\n")
    foreach(pattern IN LISTS ARGN)
      file(GLOB files CONFIGURE_DEPENDS "${pattern}")
      list(FILTER files INCLUDE REGEX "\\.${kind}$")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
      foreach(file IN LISTS files)
        file(READ "${file}" content)
        string(APPEND source "  all += R\"asset(${content})asset\";\n")
      endforeach()
    endforeach()
    string(APPEND source "  return all;\n}\n")
  endforeach()
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${target}_assets.cpp")
  file(CONFIGURE OUTPUT "${generated}" CONTENT "@source@" @ONLY)
  target_sources(${target} PRIVATE "${generated}")
  set_source_files_properties("${generated}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
