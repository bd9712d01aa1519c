cmake_minimum_required(VERSION 3.22)
project(homework LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(arena GIT_REPOSITORY "${ARENA_URL}" GIT_TAG main)
FetchContent_MakeAvailable(arena)
arena_add_bot(ada ../../../sdk/starters/cakes.cpp)
