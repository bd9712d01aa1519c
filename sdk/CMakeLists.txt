add_library(arena_sdk INTERFACE)
add_library(arena::sdk ALIAS arena_sdk)
set_target_properties(arena_sdk PROPERTIES EXPORT_NAME sdk)
target_compile_features(arena_sdk INTERFACE cxx_std_17)
target_include_directories(arena_sdk INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")

include(cmake/arena-add-bot.cmake)
