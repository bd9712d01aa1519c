# The installed tree has the build folder's layout, and names no absolute path, so it can be moved.
include(CMakePackageConfigHelpers)

# Libraries from outside the system's folders, such as a cluster's own Boost, are still found.
set_target_properties(arena arena-host arena-python native PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS arena DESTINATION bin)
install(TARGETS arena-host arena-python probe DESTINATION ${ARENA_PRIVATE_DIR})
install(TARGETS native DESTINATION ${ARENA_PRIVATE_DIR}/python/arena_host)
install(DIRECTORY arena/players/runtimes/cpp/checked DESTINATION ${ARENA_PRIVATE_DIR})
install(DIRECTORY arena/host/python DESTINATION ${ARENA_PRIVATE_DIR} FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
foreach(folder ${ARENA_PRIVATE_DIR} ${ARENA_DATA_DIR})
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${folder}/python" DESTINATION ${folder} FILES_MATCHING PATTERN *.pyc)
endforeach()

get_target_property(bots bundled_bots MANUALLY_ADDED_DEPENDENCIES)
foreach(bot IN LISTS bots)
  get_target_property(folder ${bot} LIBRARY_OUTPUT_DIRECTORY)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_BINARY_DIR}")
  install(TARGETS ${bot} DESTINATION "${folder}")
endforeach()

install(DIRECTORY sdk/starters sdk/python configs/rubrics configs/gradescope configs/site DESTINATION ${ARENA_DATA_DIR})
install(FILES README.md CHANGELOG.md DESTINATION share/doc/arena)
install(DIRECTORY docs DESTINATION share/doc/arena OPTIONAL)  # the source in an autograder zip has none
install(FILES scripts/packages.sh scripts/jobs.sh DESTINATION ${ARENA_DATA_DIR}/gradescope)
install(FILES "${PROJECT_BINARY_DIR}/${ARENA_DATA_DIR}/source.tar.gz" DESTINATION ${ARENA_DATA_DIR})
file(GLOB examples CONFIGURE_DEPENDS configs/*.yaml configs/*.csv configs/*.txt)
install(FILES ${examples} DESTINATION ${ARENA_DATA_DIR}/examples)
install(PROGRAMS configs/slurm/submit.sh configs/slurm/shard.sbatch configs/slurm/merge.sbatch
  DESTINATION ${ARENA_DATA_DIR}/slurm)
install(FILES configs/completion/arena.bash DESTINATION share/bash-completion/completions RENAME arena)

# find_package(arena) gives arena::sdk and arena_add_bot.
set(package_folder share/cmake/arena)
install(DIRECTORY sdk/include/ DESTINATION include)
install(TARGETS arena_sdk EXPORT arena-targets)
install(EXPORT arena-targets NAMESPACE arena:: DESTINATION ${package_folder})
write_basic_package_version_file(arena-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES sdk/cmake/arena-config.cmake sdk/cmake/arena-add-bot.cmake
  "${PROJECT_BINARY_DIR}/arena-config-version.cmake" DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The arena's maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Plays, ranks and grades students' C++ and Python bots, each in a sandbox.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, python3 (>= 3.10), tzdata")  # for bots, and for deadlines
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, gdb")
include(CPack)
