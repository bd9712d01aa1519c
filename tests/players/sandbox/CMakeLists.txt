# Neither is instrumented: one is a bot, and the other runs under the limits that it sets up.
file(GLOB bot_sources CONFIGURE_DEPENDS bot/*.cpp)
arena_add_bot(misbehaving ${bot_sources})
target_include_directories(misbehaving PRIVATE ../.. "${PROJECT_SOURCE_DIR}/arena")
target_compile_options(misbehaving PRIVATE -O0 -UNDEBUG)
set_target_properties(misbehaving PROPERTIES UNITY_BUILD ON)

add_executable(restricted wrapper/restricted.cpp)
target_link_libraries(restricted PRIVATE PkgConfig::seccomp)

file(GLOB suite_sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_sandbox ${suite_sources})
target_link_libraries(test_sandbox PRIVATE test_support arena_players_building)
target_precompile_headers(test_sandbox REUSE_FROM arena_test_headers)
target_compile_definitions(test_sandbox PRIVATE
  ARENA_MISBEHAVING_BOT="$<TARGET_FILE:misbehaving>" ARENA_RESTRICTED="$<TARGET_FILE:restricted>")
add_dependencies(test_sandbox arena misbehaving restricted)
# One folder below the build's root, as the arena is, so that it finds arena-host in the same way.
set_target_properties(test_sandbox PROPERTIES UNITY_BUILD ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

# A setting that this machine or user cannot provide runs no test case, and is reported as skipped.
foreach(setting IN ITEMS root user root_without_landlock user_without_landlock any_setting)
  add_test(NAME sandbox_${setting} COMMAND test_sandbox --test-suite=${setting})
  set_tests_properties(sandbox_${setting} PROPERTIES TIMEOUT 900 COST 100 SKIP_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
