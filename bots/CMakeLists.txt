# GAME/NAME.cpp is builtin:NAME of that game.
file(GLOB bundled_sources CONFIGURE_DEPENDS */*.cpp)
add_custom_target(bundled_bots)
foreach(source IN LISTS bundled_sources)
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME game)
  arena_add_bot(bot_${game}_${name} "${source}")
  set_target_properties(bot_${game}_${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ARENA_PRIVATE_DIR}/bots/${game}")
  add_dependencies(bundled_bots bot_${game}_${name})
endforeach()
