#pragma once

#include "cli/command.hpp"
#include "grading/adjustments/adjustments.hpp"

// What `arena grade` reads and checks before it writes anything to its folder.
namespace arena::cli {

Decisions read_adjustments(const Arguments& arguments, const Rubric& rubric, EarlierGrading& grading);

// Each student with the work that is theirs, after groups and decisions.
Download read_class(const Arguments& arguments, const Rubric& rubric,
                    const std::optional<Gradebook>& gradebook, const Decisions& decisions,
                    EarlierGrading& earlier);

// With the students' teammates, who share their mark.
std::set<std::string> read_only_ids(const Arguments& arguments, const Download& download);

}  // namespace arena::cli
