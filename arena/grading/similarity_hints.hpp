#pragma once

#include "grading/grading_folder.hpp"
#include "grading/similarity/pairs.hpp"

namespace arena {

// The works in a download, an earlier grading folder or a source file, named after it. Throws InputError.
std::vector<similarity::Work> read_works(const fs::path& path);

// Writes similarity.csv, and similarity.json for the page. A team is compared once, under its first id.
void write_similarity(const GradingFolder& folder, const Game& game, const std::vector<Grade>& grades,
                      std::vector<similarity::Work> others);

}  // namespace arena
