// One library holds every behaviour, so the SDK is compiled once. A test makes a bot by copying the library
// and writing its orders over this mark: the moment, the behaviour and an argument, each ending in a zero.
#pragma once

#include <cstddef>

#define ARENA_ORDERS_MARK "the test writes its orders here"

constexpr std::size_t orders_size = 1024;
