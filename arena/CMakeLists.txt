# Each module may use only those above it; the linker holds that direction.
arena_module(system USES Threads::Threads HIDES Boost::filesystem PkgConfig::nettle)
target_compile_definitions(arena_system PRIVATE ARENA_VERSION="${PROJECT_VERSION}")

arena_module(text USES arena_system HIDES PkgConfig::utf8proc ${ARENA_CSV_LIBRARY})

arena_module(config USES arena_text HIDES yaml-cpp::yaml-cpp)

arena_module(blotto USES arena_config arena::sdk HIDES PkgConfig::highway)

arena_module(ratings USES arena_system HIDES Eigen3::Eigen)

arena_module(sources USES arena_text)

arena_module(course USES arena_sources HIDES arena_config LibArchive::LibArchive PkgConfig::utf8proc)

arena_module(rules USES arena_config arena::sdk HIDES PkgConfig::nettle)

# A game is a folder under games/, and a line in games/registry.cpp.
arena_module(games USES arena_rules HIDES arena_blotto)
file(GLOB game_sources CONFIGURE_DEPENDS games/*/*.cpp)
target_sources(arena_games PRIVATE ${game_sources})

arena_module(sandbox USES arena_system HIDES PkgConfig::seccomp)
arena_module(building USES arena_sandbox arena_sources arena_rules)
arena_module(players USES arena_building)
arena_module(doctor USES arena_players)
arena_module(terminal USES arena_text)
arena_module(tournament USES arena_players HIDES arena_terminal)
arena_module(store USES arena_tournament arena_ratings HIDES arena_games SQLite::SQLite3 nlohmann_json::nlohmann_json)
arena_module(runner USES arena_store HIDES arena_terminal)

arena_module(report USES arena_store HIDES arena_terminal)
# With fmt 8, which Ubuntu 22.04 has, fmt/format.h must come before any use of fmt/core.h.
set_source_files_properties(report/standings_json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

arena_module(page USES arena_store HIDES nlohmann_json::nlohmann_json PkgConfig::nettle)
include(page/assets.cmake)

arena_module(replay USES arena_players HIDES arena_store arena_terminal)
arena_module(grading USES arena_course arena_tournament
  HIDES arena_games arena_replay arena_runner arena_terminal nlohmann_json::nlohmann_json)

arena_module(cli USES arena_doctor arena_grading arena_replay arena_games arena_runner arena_page arena_report arena_terminal HIDES CLI11::CLI11)

add_executable(arena main.cpp)
target_link_libraries(arena PRIVATE arena_cli)
set_target_properties(arena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# The host links no module and is never instrumented: all that it holds, a bot can reach.
file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
add_executable(arena-host ${host_sources})
target_include_directories(arena-host PRIVATE .)
target_link_libraries(arena-host PRIVATE arena::sdk Boost::headers ${CMAKE_DL_LIBS})
# libm is loaded once here, for all the bots that use it.
target_link_options(arena-host PRIVATE LINKER:--no-as-needed -lm)
set_target_properties(arena-host PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}")

arena_add_bot(probe doctor/probe/probe.cpp)
set_target_properties(probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}")
add_dependencies(arena probe)

arena_stage(sdk/include include)
arena_stage(sdk/starters ${ARENA_DATA_DIR}/starters)
arena_stage(configs/rubrics ${ARENA_DATA_DIR}/rubrics)
arena_stage(configs/gradescope ${ARENA_DATA_DIR}/gradescope)
configure_file(../scripts/packages.sh "${PROJECT_BINARY_DIR}/${ARENA_DATA_DIR}/gradescope/packages.sh" COPYONLY)

# An autograder zip carries the source, for a grader on which these programs do not run.
file(GLOB_RECURSE shipped_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  ../arena/* ../bots/* ../cmake/* ../configs/* ../scripts/* ../sdk/*)
list(FILTER shipped_sources EXCLUDE REGEX "node_modules|/runs/")
list(APPEND shipped_sources CMakeLists.txt)
list(TRANSFORM shipped_sources PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE shipped_paths)
set(source_archive "${PROJECT_BINARY_DIR}/${ARENA_DATA_DIR}/source.tar.gz")
add_custom_command(OUTPUT "${source_archive}" DEPENDS ${shipped_paths} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E tar czf "${source_archive}" ${shipped_sources} COMMENT "Packing the source" VERBATIM)
add_custom_target(packed_source DEPENDS "${source_archive}")

add_dependencies(arena arena-host bundled_bots packed_source)
