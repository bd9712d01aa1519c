# For ./dev test-mutants alone. It lies beside bin/, so that it finds the host as the arena does.
file(GLOB mutant_sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_mutants EXCLUDE_FROM_ALL ${mutant_sources})
target_link_libraries(test_mutants PRIVATE test_support arena_grading arena_games)
set_target_properties(test_mutants PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
add_dependencies(test_mutants arena)
