# Every build compiles the target, so that it cannot rot. Only the fuzz preset links it to libFuzzer.
add_library(fuzz_target OBJECT replies.cpp)
target_link_libraries(fuzz_target PUBLIC arena_players)

if(ARENA_FUZZ)
  add_executable(fuzz_replies)
  target_link_libraries(fuzz_replies PRIVATE fuzz_target)
  target_link_options(fuzz_replies PRIVATE -fsanitize=fuzzer)
endif()
