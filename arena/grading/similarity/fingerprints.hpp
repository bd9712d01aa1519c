#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "players/sources/sources.hpp"

// Winnowing (Schleimer, Wilkerson and Aiken, 2003), over tokens. A name is known only by where else it stands
// in the same passage, so renaming changes nothing, and no passage reaches from one function into the next.
namespace arena::similarity {

struct Passage {
  std::uint64_t hash;
  std::size_t file;
  int first_line, last_line;
  bool starts_run;  // it does not overlap the one before in all but one token
};

using Hashes = std::unordered_set<std::uint64_t>;

// Every run of a dozen tokens in the files of code, apart from those that are `given` to everyone.
std::vector<Passage> passages_of(const std::vector<SourceFile>& files, const Hashes& given = {});

// A sample that any two texts take alike from what they share. Sorted, without repeats.
std::vector<std::uint64_t> winnow(const std::vector<Passage>& passages);

}  // namespace arena::similarity
