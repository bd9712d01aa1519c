#pragma once

#include <set>

#include "grading/similarity/fingerprints.hpp"

namespace arena::similarity {

struct Work {
  std::string name;
  std::vector<SourceFile> files;
  bool is_classmates = true;  // two works that are not are never compared
};

struct Pair {
  std::size_t first, second;  // among the works; the first is a classmate's
  double similarity;          // from 0 to 1
  std::size_t shared;         // fingerprints
};

// Each classmate's ten nearest works, from a similarity of 0.25; the highest first. It is the share of one
// work's neighbouring clauses that the other has too, with or without others between them.
std::vector<Pair> similar_pairs(const std::vector<Work>& works, const Hashes& given);

// By file of `work`, the lines that have a fingerprint in common with `other`.
std::vector<std::set<int>> shared_lines(const Work& work, const Work& other, const Hashes& given);

Hashes hashes_of(const std::vector<SourceFile>& files);

}  // namespace arena::similarity
