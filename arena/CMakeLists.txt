# A module is a folder, and may include only from those above it.
arena_module(base/system USES Threads::Threads HIDES Boost::filesystem PkgConfig::nettle)
target_compile_definitions(arena_base_system PRIVATE ARENA_VERSION="${PROJECT_VERSION}")
arena_module(base/text USES arena_base_system nlohmann_json::nlohmann_json HIDES PkgConfig::utf8proc ${ARENA_CSV_LIBRARY})
arena_module(base/config USES arena_base_text HIDES yaml-cpp::yaml-cpp)
arena_module(base/terminal USES arena_base_text)

arena_module(referee USES arena_base_config arena::sdk HIDES PkgConfig::nettle)

# A game is a folder under games/, and a line in games/registry.cpp.
arena_module(games USES arena_referee HIDES PkgConfig::highway)
file(GLOB_RECURSE game_sources CONFIGURE_DEPENDS games/*/*.cpp)
target_sources(arena_games PRIVATE ${game_sources})
set_source_files_properties(games/castles/war/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

arena_module(players/sources USES arena_base_text)
arena_module(players/sandbox USES arena_base_text HIDES PkgConfig::seccomp)
arena_module(players/building USES arena_players_sandbox arena_players_sources arena_referee)
arena_module(players/runtimes USES arena_players_building)
arena_module(players/process USES arena_players_runtimes)
arena_module(players USES arena_players_process)
arena_module(players/doctor USES arena_players)

arena_module(tournament/ratings USES arena_base_system HIDES Eigen3::Eigen)
arena_module(tournament USES arena_players arena_base_terminal)
file(GLOB format_sources CONFIGURE_DEPENDS tournament/formats/*.cpp)
target_sources(arena_tournament PRIVATE ${format_sources})
arena_module(tournament/store USES arena_tournament arena_tournament_ratings HIDES arena_games SQLite::SQLite3)
arena_module(tournament/run USES arena_tournament_store)

arena_module(output/standings USES arena_tournament_store)
arena_module(output/report USES arena_tournament_store HIDES PkgConfig::nettle)
include(output/report/assets.cmake)
arena_module(output/replay USES arena_tournament_store)

arena_module(grading/platforms USES arena_players_sources HIDES arena_base_config LibArchive::LibArchive PkgConfig::utf8proc)
arena_module(grading USES arena_grading_platforms arena_tournament_run HIDES arena_games arena_output_replay)
arena_module(grading/gradescope USES arena_grading)

arena_module(cli USES arena_players_doctor arena_grading_gradescope arena_output_replay arena_output_report
  arena_output_standings arena_games HIDES CLI11::CLI11)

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

arena_add_bot(probe players/doctor/probe/probe.cpp)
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
