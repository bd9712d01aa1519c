# arena_add_bot(NAME SOURCE...) builds NAME.so, a bot that the arena can load.
function(arena_add_bot name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE arena::sdk)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
endfunction()
