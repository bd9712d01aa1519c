# Each folder of sdk/examples is a bundled game. One in C++ is built as the arena builds a user's.
file(GLOB game_sources CONFIGURE_DEPENDS sdk/examples/*/game.cpp)
add_custom_target(bundled_games)
foreach(source IN LISTS game_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME game)
  arena_add_bot(game_${game} "${source}")
  target_compile_definitions(game_${game} PRIVATE _GLIBCXX_ASSERTIONS)
  set_target_properties(game_${game} PROPERTIES
    OUTPUT_NAME ${game} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}/games")
  install(TARGETS game_${game} DESTINATION ${ARENA_PRIVATE_DIR}/games)
  add_dependencies(bundled_games game_${game})

  # What a Python bot's process loads: the students' header alone.
  file(CONFIGURE OUTPUT "rules/${game}.cpp" CONTENT "#include <arena/detail/rules_library.hpp>\n#include \"@folder@/@game@.hpp\"\n" @ONLY)
  arena_add_bot(rules_${game} "${PROJECT_BINARY_DIR}/rules/${game}.cpp")
  target_compile_definitions(rules_${game} PRIVATE _GLIBCXX_ASSERTIONS)
  set_target_properties(rules_${game} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
    OUTPUT_NAME ${game} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}/rules")
  install(TARGETS rules_${game} DESTINATION ${ARENA_PRIVATE_DIR}/rules)
  add_dependencies(bundled_games rules_${game})
endforeach()

# Among the bundled rubrics, a game's rubric names it rather than its own folder.
file(GLOB game_folders CONFIGURE_DEPENDS sdk/examples/*)
foreach(folder IN LISTS game_folders)
  cmake_path(GET folder FILENAME game)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/rubric.yaml")
  file(READ "${folder}/rubric.yaml" rubric)
  string(REPLACE "game: ." "game: ${game}" rubric "${rubric}")
  file(CONFIGURE OUTPUT "${ARENA_DATA_DIR}/rubrics/${game}.yaml" CONTENT "@rubric@" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${ARENA_DATA_DIR}/rubrics/${game}.yaml" DESTINATION ${ARENA_DATA_DIR}/rubrics)
endforeach()
install(DIRECTORY sdk/examples/ DESTINATION ${ARENA_DATA_DIR}/games)
