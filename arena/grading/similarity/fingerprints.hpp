#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "players/sources/sources.hpp"

// Code is cut into clauses, such as a statement or one side of an `and`. A fingerprint is of two clauses of
// one function, in their order. A name is known only by where else it stands in those two, so renaming
// changes nothing.
namespace arena::similarity {

struct Fingerprint {
  std::uint64_t hash;
  int tokens;
  bool is_of_neighbours;  // otherwise some clauses lie between the two, which may have been put in to hide a
                          // copy
  std::size_t file;
  std::array<std::array<int, 2>, 2> lines;  // the first and last of each clause
};

using Hashes = std::unordered_set<std::uint64_t>;

// Of the files of code, apart from those that are `given` to everyone.
std::vector<Fingerprint> fingerprints_of(const std::vector<SourceFile>& files, const Hashes& given = {});

}  // namespace arena::similarity
