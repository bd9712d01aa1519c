// Every behaviour is harmless without a sandbox: it is bounded, forks at most once, and aims only at the
// file, port or process that its argument names.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace misbehaving {

using Behaviours = std::map<std::string, void (*)()>;

Behaviours ordinary_behaviours();
Behaviours fatal_behaviours();
Behaviours prying_behaviours();
Behaviours channel_behaviours();
Behaviours slow_behaviours();

const char* argument();
inline int number() { return std::stoi(argument()); }

// A behaviour that finds something amiss tells the test by an exception.
inline void expect(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

// How many requests this process has had, if each method and destructor so far took one.
unsigned requests_so_far();

}  // namespace misbehaving
