include("${CMAKE_CURRENT_LIST_DIR}/arena-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/arena-add-bot.cmake")
