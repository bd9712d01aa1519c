# Every build compiles the targets, so that they cannot rot. Only the fuzz preset links them to libFuzzer.
function(arena_fuzz_target name module)
  add_library(fuzz_target_${name} OBJECT ${name}.cpp)
  target_link_libraries(fuzz_target_${name} PUBLIC ${module} PRIVATE arena_test_options)
  if(ARENA_FUZZ)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_target_${name})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

arena_fuzz_target(replies arena_players)
arena_fuzz_target(requests arena_http)
