cmake_minimum_required(VERSION 3.22)
project(homework LANGUAGES CXX)

find_package(arena 1 REQUIRED)
arena_add_bot(ada ../../../sdk/starters/cakes.cpp)
