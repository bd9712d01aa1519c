add_executable(arena main.cpp)
target_link_libraries(arena PRIVATE arena_cli)
set_target_properties(arena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# The modules, each with the outside libraries that it uses. A module is a folder, with any sub-folders that are
# not listed, and may include only from those above it: scripts/check-includes.sh holds this.
arena_module(base/system Boost::filesystem PkgConfig::nettle)
arena_module(base/text PkgConfig::icu PkgConfig::utf8proc)
arena_module(base/config yaml-cpp::yaml-cpp)
arena_module(http Boost::headers)
arena_module(referee PkgConfig::nettle)
arena_module(exploration)
arena_module(games PkgConfig::highway)
arena_module(players/sources)
arena_module(players/sandbox PkgConfig::seccomp)
arena_module(players/building)
arena_module(players/runtimes)
arena_module(plugins Boost::headers ${CMAKE_DL_LIBS})
arena_module(players/process)
arena_module(players)
arena_module(players/doctor)
arena_module(platforms LibArchive::LibArchive PkgConfig::utf8proc)
arena_module(tournament/ratings Boost::headers Eigen3::Eigen)
arena_module(tournament)
arena_module(tournament/store SQLite::SQLite3)
arena_module(tournament/run)
arena_module(record)
arena_module(output/standings)
arena_module(output/report PkgConfig::nettle)
arena_module(output/replay)
arena_module(league)
arena_module(grading/similarity)
arena_module(grading cctz::cctz)
arena_module(grading/gradescope)
arena_module(site)
arena_module(cli CLI11::CLI11)
arena_assign_sources(EXCEPT players/doctor/probe/probe.cpp)
arena_embed(arena_output_report output/report/page.hpp arena::page::assets output/report/web/*)
set(shared_with_site base.css elements.js formats.js table.js theme.js)
list(TRANSFORM shared_with_site PREPEND output/report/web/)
arena_embed(arena_site site/routes.hpp arena::site::assets ${shared_with_site} site/web/*)

target_compile_definitions(arena_base_system PRIVATE ARENA_VERSION="${PROJECT_VERSION}")
# Highway includes this file again for each instruction set.
set_source_files_properties(games/castles/war/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# Unoptimised, g++-11 cannot compile Eigen after fmt's pragmas.
set_target_properties(arena_tournament_ratings PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

# The host links no module and is never instrumented: all that it holds, a bot can reach.
file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
add_library(host_core OBJECT ${host_sources})
target_include_directories(host_core PUBLIC .)
target_link_libraries(host_core PUBLIC arena::sdk Boost::headers ${CMAKE_DL_LIBS})
set_target_properties(host_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_executable(arena-host host/cpp/main.cpp host/cpp/failed_checks.cpp host/cpp/stand_ins.cpp)
target_link_libraries(arena-host PRIVATE host_core)
# libm is loaded once here, for all the bots that use it.
target_link_options(arena-host PRIVATE LINKER:--no-as-needed -lm
  "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/host/cpp/exports.list")
set_target_properties(arena-host PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}")

# An interpreter loads the host first, and then a module that leads from Python to it.
add_library(arena-python SHARED)
target_link_libraries(arena-python PUBLIC host_core)
set_target_properties(arena-python PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}")
file(GLOB native_sources CONFIGURE_DEPENDS host/python/*.cpp)
add_library(native MODULE ${native_sources})
target_link_libraries(native PRIVATE arena-python PkgConfig::python)
target_compile_definitions(native PRIVATE Py_LIMITED_API=0x030A0000)
set_target_properties(native PROPERTIES PREFIX "" SUFFIX .abi3.so CXX_VISIBILITY_PRESET hidden
  BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN/../.."
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}/python/arena_host")
arena_stage(arena/host/python ${ARENA_PRIVATE_DIR}/python .py)
arena_stage(sdk/python ${ARENA_DATA_DIR}/python)

# The host may write no file, so it would compile all that Python at each start. Another version ignores the result.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  file(GLOB_RECURSE python_sources CONFIGURE_DEPENDS host/python/*.py ../sdk/python/*.py)
  set(compiled "${CMAKE_CURRENT_BINARY_DIR}/bytecode.stamp")
  add_custom_command(OUTPUT "${compiled}" DEPENDS ${python_sources} WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
    COMMAND Python3::Interpreter -m compileall -fq --invalidation-mode checked-hash
      ${ARENA_PRIVATE_DIR}/python/arena_host ${ARENA_DATA_DIR}/python
    COMMAND "${CMAKE_COMMAND}" -E touch "${compiled}" COMMENT "Compiling the Python host" VERBATIM)
  add_custom_target(bytecode DEPENDS "${compiled}")
  add_dependencies(native bytecode)
endif()

arena_add_bot(probe players/doctor/probe/probe.cpp)
set_target_properties(probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}")
add_dependencies(arena probe)

arena_stage(sdk/include include)
arena_stage(arena/players/runtimes/cpp/checked ${ARENA_PRIVATE_DIR}/checked)
arena_stage(sdk/starters ${ARENA_DATA_DIR}/starters)
arena_stage(sdk/examples ${ARENA_DATA_DIR}/games)
arena_stage(docs share/doc/arena/docs)
foreach(page README.md CHANGELOG.md)
  configure_file(../${page} "${PROJECT_BINARY_DIR}/share/doc/arena/${page}" COPYONLY)
endforeach()
arena_stage(configs/rubrics ${ARENA_DATA_DIR}/rubrics)
arena_stage(configs/gradescope ${ARENA_DATA_DIR}/gradescope)
foreach(script packages.sh jobs.sh)
  configure_file(../scripts/${script} "${PROJECT_BINARY_DIR}/${ARENA_DATA_DIR}/gradescope/${script}" COPYONLY)
endforeach()

# An autograder zip carries the source, for a grader on which these programs do not run.
file(GLOB_RECURSE shipped_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  ../arena/* ../bots/* ../cmake/* ../configs/* ../scripts/* ../sdk/*)
list(FILTER shipped_sources EXCLUDE REGEX "node_modules|__pycache__|/runs/")
list(APPEND shipped_sources CMakeLists.txt README.md CHANGELOG.md)
list(TRANSFORM shipped_sources PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE shipped_paths)
set(source_archive "${PROJECT_BINARY_DIR}/${ARENA_DATA_DIR}/source.tar.gz")
add_custom_command(OUTPUT "${source_archive}" DEPENDS ${shipped_paths} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E tar czf "${source_archive}" ${shipped_sources} COMMENT "Packing the source" VERBATIM)
add_custom_target(packed_source DEPENDS "${source_archive}")

add_dependencies(arena arena-host native bundled_bots bundled_games packed_source)
