// Calls into the library of a game's public rules, which <arena/detail/rules_library.hpp> makes.
#pragma once

#include "host/python/codec.hpp"

namespace arena::host::python {

// The JSON that describes its types and functions.
Object describe_rules(const char* library);

// One of those functions. It returns None if it gives nothing.
Object function_of_rules(const char* library, const char* name, std::vector<Codec> takes, Codec gives);

}  // namespace arena::host::python
