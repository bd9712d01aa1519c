file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(arena_bench ${bench_sources})
target_link_libraries(arena_bench PRIVATE test_folders arena_grading arena_tournament_store)

add_executable(arena_floor floor/main.cpp)
target_link_libraries(arena_floor PRIVATE arena::sdk)
target_compile_options(arena_floor PRIVATE -O3)

# Beside bin/, where the bench finds the host and the bundled bots as the arena does.
set_target_properties(arena_bench arena_floor PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
add_dependencies(arena_bench arena arena_floor)
