#pragma once

#include "grading/grade.hpp"
#include "grading/similarity/pairs.hpp"

namespace arena {

// The works in a download, an earlier grading folder or a source file, named after it. Throws InputError.
std::vector<similarity::Work> read_works(const fs::path& path);

struct SimilarityFiles {
  std::string csv;
  std::string json;  // for the page
};

// `works` are the classmates', named by their ids.
SimilarityFiles similarity_files(const Game& game, const std::vector<Grade>& grades,
                                 std::vector<similarity::Work> works,
                                 const std::vector<similarity::Work>& others);

}  // namespace arena
