find_package(doctest REQUIRED)

# The benchmarks use the folders too, but have a main() of their own.
add_library(test_folders STATIC support/folders.cpp)
target_include_directories(test_folders PUBLIC .)
target_link_libraries(test_folders PUBLIC arena_base_text)
target_compile_definitions(test_folders
  PRIVATE ARENA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ARENA_BUILD_DIR="${PROJECT_BINARY_DIR}")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "/folders.cpp$")
add_library(test_support STATIC ${support_sources})
# It must be the first to include doctest.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(test_support PUBLIC test_folders doctest::doctest arena_test_options PRIVATE arena_players_sandbox)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)

foreach(script includes tests)
  add_test(NAME layout/${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layout/${script}_test.sh")
endforeach()
foreach(script dev clone)
  add_test(NAME setup_${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/${script}_test.sh")
  set_tests_properties(setup_${script} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

arena_suite(base/system arena_base_system)
arena_suite(base/text arena_base_text)
arena_suite(base/config arena_base_config)
arena_suite(http arena_http)

arena_suite(games arena_games PkgConfig::highway)
arena_suite_sources(test_games "games/*/*.cpp")

arena_suite(players/sources arena_players_runtimes)
arena_suite(players/process arena_players arena_games)
add_dependencies(test_players_process arena)
add_subdirectory(players/sandbox)
add_subdirectory(fuzz)

arena_suite(tournament/ratings arena_tournament_ratings arena::sdk)
arena_suite(tournament arena_tournament arena_games)
arena_suite(platforms arena_platforms LibArchive::LibArchive)
add_dependencies(test_platforms native)

# These use the real program.
arena_suite(cli arena_referee)
arena_suite(sdk)
arena_suite(tournament/store arena_tournament_store)
arena_suite(grading arena_grading arena_games)
foreach(suite cli sdk tournament_store grading)
  add_dependencies(test_${suite} arena)
endforeach()

arena_suite(league arena_referee)
add_dependencies(test_league arena)

arena_suite(site arena_site)
add_dependencies(test_site arena)

arena_suite(python)
add_dependencies(test_python arena)

arena_suite(released arena_referee)
add_dependencies(test_released arena)

arena_suite(docs)
add_dependencies(test_docs arena)

arena_suite(plugins arena_plugins)
target_include_directories(test_plugins PRIVATE ../sdk/examples)
add_dependencies(test_plugins arena)

add_subdirectory(bench)
add_subdirectory(mutants)

add_test(NAME output/report COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/support/page_tests.sh")
set_tests_properties(output/report PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
  ENVIRONMENT "ARENA=$<TARGET_FILE:arena>;ARENA_CACHE=${PROJECT_BINARY_DIR}/test-cache")

foreach(script moved_tree fetch_content)
  add_test(NAME install_${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/${script}.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(install_${script} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endforeach()

arena_suite(grading/gradescope)
target_compile_definitions(test_grading_gradescope PRIVATE ARENA_RESTRICTED="$<TARGET_FILE:restricted>")
add_dependencies(test_grading_gradescope arena restricted)

# The longest go first, so that no core waits for one of them at the end.
set_tests_properties(output/report docs/docs plugins/own_game plugins/mistakes plugins/scores sdk/precompiled
  grading/gradescope/autograder PROPERTIES COST 100)

# They play whole bundled rubrics, which takes minutes, so they go with `./dev test-mutants`.
set_tests_properties(grading/mutants grading/castles_skill plugins/grading plugins/masters PROPERTIES LABELS rubrics)
